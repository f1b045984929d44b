import Rules.Whistle.Variant

/-!
# whistle: the invariants

What every state must keep, under the names that the library's `check_invariants` has for it. A
situation is held to these (W16), and the theorem `invariants_hold` shows that no move breaks them.
-/

namespace Whistle

/-- W2: one seat is active, and each list has an entry for each seat or feed box. -/
def Shape (g : Setup) (s : State) : Prop :=
  s.active < g.players ∧ s.positions.length = g.players ∧ s.apples.length = g.players ∧
  s.boxes.length = g.variant.feedBoxes.length
deriving Decidable

/-- W1, W10, W12: each apple is with a seat or in a feed box, and none of those has too many. -/
def ApplesConserved (g : Setup) (s : State) : Prop :=
  (∀ apples ∈ s.apples, apples ≤ g.variant.applesToWin) ∧
  (∀ apples ∈ s.boxes, apples ≤ g.variant.applesPerBox) ∧
  s.apples.sum + s.boxes.sum = g.variant.allApples
deriving Decidable

/-- W1: every piglet is on the ring. -/
def OnTheTrack (g : Setup) (s : State) : Prop :=
  ∀ space ∈ s.positions, space < g.variant.track
deriving Decidable

/-- W11: a piglet is at a feed box, or alone on its space. -/
def OnePigletASpace (g : Setup) (s : State) : Prop :=
  ∀ space ∈ g.spares ++ s.positions,
    space ∉ g.variant.feedBoxes → (g.spares ++ s.positions).count space ≤ 1
deriving Decidable

/-- W12: one seat has the apples to win when the game is over, and none before. -/
def OneWinner (g : Setup) (s : State) : Prop :=
  (List.range g.players).countP (s.applesOf · = g.variant.applesToWin) =
    if s.phase = .over then 1 else 0
deriving Decidable

/-- W7, W8: some of the cards lie face up, in their order, and too few to end the turn. -/
def FaceUp (g : Setup) (s : State) : Prop :=
  s.revealed.Sublist g.variant.cards ∧ (∃ card ∈ g.variant.cards, card ∉ s.revealed) ∧
  ∀ limit ∈ g.variant.maxCardsPerTurn, s.revealed.length < limit
deriving Decidable

/-- W5 to W8, W12: the cards fit the phase. One from the hand lies face down just while a guess is
due. One at least lies face up when the player decides, and none at the end. -/
def Cards (g : Setup) (s : State) : Prop :=
  FaceUp g s ∧
  (if s.phase = .guess then ∃ card ∈ g.variant.cards, card ∉ s.revealed ∧ s.laid = some card
    else s.laid = none) ∧
  (s.phase = .decide → s.revealed ≠ []) ∧ (s.phase = .over → s.revealed = [])
deriving Decidable

/-- The state keeps every invariant. -/
def Invariants (g : Setup) (s : State) : Prop :=
  Shape g s ∧ ApplesConserved g s ∧ OnTheTrack g s ∧ OnePigletASpace g s ∧ OneWinner g s ∧ Cards g s
deriving Decidable

end Whistle
