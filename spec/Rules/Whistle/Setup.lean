import Rules.Whistle.Variant

/-!
# whistle: the set-up

The default of each option, which set-ups are valid, and the state in which a game begins.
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

/-- W2, W3, W4: the set-up that these options give. -/
def setUp (v : Variant) (players : Nat) (options : Options := {}) : Setup where
  variant := v
  players := players
  firstPlayer := options.firstPlayer.getD 0
  starts := options.starts.getD (defaultStarts v players)
  spares := (options.spares.map (·.mergeSort)).getD (defaultSpares v players)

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

/-- Whether a game can begin like this. That takes a valid variant too. -/
def Valid (g : Setup) : Prop :=
  g.variant.Valid ∧ g.ValidSeats ∧ g.ValidStarts ∧ g.ValidSpares
deriving Decidable

end Setup

/-- W13: each apple of a head start comes from the fullest feed box, the first of equals. -/
def takeFromFullest (boxes : List Nat) : List Nat :=
  boxes.modify (boxes.idxOf (boxes.max?.getD 0)) (· - 1)

/-- W1, W2, W4, W13: the state in which a game begins. -/
def firstState (g : Setup) : State :=
  let apples := (List.range g.players).map (headStartOf g.variant.headStart)
  let fullBoxes := List.replicate g.variant.feedBoxes.length g.variant.applesPerBox
  { phase := .lay
    active := g.firstPlayer
    positions := g.starts
    apples := apples
    boxes := Nat.repeat takeFromFullest apples.sum fullBoxes
    revealed := []
    laid := none }

end Whistle
