import Rules.Whistle.Invariants

/-!
# whistle: the set-up

The default of each option, the state in which a game begins, and which set-ups are valid.
-/

namespace Whistle

/-- W2: the seats take the feed boxes in rotation. -/
def defaultStarts (v : Variant) (players : Nat) : List Nat :=
  (List.range players).map fun seat => v.feedBoxes.getD (seat % v.feedBoxes.length) 0

/-- W3, W14: each piglet without a player is a spare, unless they stay out of the game. -/
def spareCount (v : Variant) (players : Nat) : Nat :=
  if v.sparePiglets then v.piglets - players else 0

/-- W3: the spares are spread evenly over the racing spaces. -/
def defaultSpares (v : Variant) (players : Nat) : List Nat :=
  let racing := v.racingSpaces
  let spares := spareCount v players
  (List.range spares).map fun k => racing.getD ((2 * k + 1) * racing.length / (2 * spares)) 0

/-- W2, W3, W4, W16: the set-up that these options give. -/
def setUp (v : Variant) (players : Nat) (options : Options := {}) : Setup where
  variant := v
  players := players
  firstPlayer := options.firstPlayer.getD 0
  starts := options.starts.getD (defaultStarts v players)
  spares := (options.spares.map (·.mergeSort)).getD (defaultSpares v players)
  situation := { options.situation with revealed := options.situation.revealed.map (·.mergeSort) }

/-- W13: each apple of a head start comes from the fullest feed box, the first of equals. -/
def takeFromFullest (boxes : List Nat) : List Nat :=
  boxes.modify (boxes.idxOf (boxes.max?.getD 0)) (· - 1)

/-- W1, W2, W4, W13, W16: the state in which a game begins. It has what the situation gives, and
for the rest the default that follows `getD`. -/
def firstState (g : Setup) : State :=
  let given := g.situation
  let apples := given.apples.getD ((List.range g.players).map (headStartOf g.variant.headStart))
  let fullBoxes := List.replicate g.variant.feedBoxes.length g.variant.applesPerBox
  { phase := given.phase.getD (if given.laid.isSome then .guess else .lay)
    active := given.active.getD g.firstPlayer
    positions := given.positions.getD g.starts
    apples := apples
    boxes := given.boxes.getD (Nat.repeat takeFromFullest apples.sum fullBoxes)
    revealed := given.revealed.getD []
    laid := given.laid }

/-- W16: the set-up of a game that begins in the situation of the state `s`. -/
def startFrom (g : Setup) (s : State) : Setup :=
  { g with situation := {
      phase := s.phase, active := s.active, positions := s.positions, apples := s.apples
      boxes := s.boxes, revealed := s.revealed, laid := s.laid } }

namespace Setup

/-- W2, W4: two or more play, each with a piglet, and one of them begins. -/
def ValidSeats (g : Setup) : Prop :=
  Between 2 g.variant.piglets g.players ∧ g.firstPlayer < g.players
deriving Decidable

/-- W2: each seat starts on a feed box, and no box has two seats more than another. -/
def ValidStarts (g : Setup) : Prop :=
  g.starts.length = g.players ∧ (∀ space ∈ g.starts, space ∈ g.variant.feedBoxes) ∧
  ∀ space ∈ g.starts, ∀ box ∈ g.variant.feedBoxes, g.starts.count space ≤ g.starts.count box + 1
deriving Decidable

/-- W3, W14: each spare lies on a racing space of its own. -/
def ValidSpares (g : Setup) : Prop :=
  g.spares.length = spareCount g.variant g.players ∧ Ascending g.spares ∧
  ∀ space ∈ g.spares, space ∈ g.variant.racingSpaces
deriving Decidable

/-- W16: a situation gives a state that keeps every invariant and is not over. -/
def ValidSituation (g : Setup) : Prop :=
  Invariants g (firstState g) ∧ (firstState g).phase ≠ .over
deriving Decidable

/-- Whether a game can begin like this. That takes a valid variant too. -/
def Valid (g : Setup) : Prop :=
  g.variant.Valid ∧ g.ValidSeats ∧ g.ValidStarts ∧ g.ValidSpares ∧
  (g.situation ≠ {} → g.ValidSituation)
deriving Decidable

end Setup

end Whistle
