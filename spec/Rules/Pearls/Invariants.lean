import Rules.Pearls.Table
import Rules.Pearls.Variant

/-!
# pearls: the invariants

What every state must keep, under the names that the library's `check_invariants` has for it. A
situation is held to these (P18), and the theorem `invariants_hold` shows that no move breaks them.
`a.Perm b` says that two lists have the same items, in any order, and `a.Sublist b` that `a` has
some of the items of `b`, in their order.
-/

namespace Pearls

/-- P3: rounds count from 1, and each list has an entry for each seat, tile or slot. -/
def Shape (g : Setup) (s : State) : Prop :=
  1 ≤ s.round ∧ s.held.length = g.players ∧ s.troughs.length = g.players ∧
  s.stacks.length = g.players ∧ s.heap.length = g.variant.allTiles.length ∧
  s.piles.length = g.variant.display
deriving Decidable

/-- P3: the heap and the troughs have just the variant's tiles. -/
def TilesConserved (g : Setup) (s : State) : Prop :=
  s.allTiles.Perm g.variant.allTiles
deriving Decidable

/-- P5: no trough holds mud. -/
def NoMudInATrough (s : State) : Prop :=
  ∀ trough ∈ s.troughs, mud ∉ trough
deriving Decidable

/-- P4, P6: tiles are held only in a search, and each hand holds the tile of another spot. -/
def Hands (g : Setup) (s : State) : Prop :=
  (s.phase ≠ .search → s.held = List.replicate g.players none) ∧
  ∀ seat ∈ g.seats, ∀ spot ∈ s.held.getD seat none,
    (s.tileOf spot).isSome ∧ ∀ other ∈ g.seats, s.held.getD other none = some spot → seat = other
deriving Decidable

/-- P2: the right number of the variant's cards are in play. -/
def CardsConserved (g : Setup) (s : State) : Prop :=
  s.allCards.length = g.cardsInPlay ∧ Within s.allCards g.variant.allCards
deriving Decidable

/-- P10: no slot is empty until the end, when one is, and the draw pile too. -/
def DisplayFull (s : State) : Prop :=
  (s.phase ≠ .over → ∀ pile ∈ s.piles, pile ≠ []) ∧
  (s.phase = .over → s.piles.count [] = 1 ∧ s.drawPile = [])
deriving Decidable

/-- P11: between rounds, those who are ready have kept no more than the variant allows. -/
def KeptFew (g : Setup) (s : State) : Prop :=
  s.phase = .tidy → g.variant.keep ≠ .all → ∀ seat ∈ g.seats, seat ∉ s.waiting →
    (s.trough seat).length ≤ if g.variant.keep = .one then 1 else 0
deriving Decidable

/-- P11: seats wait between rounds and only then, and some of them may keep, if anybody can. -/
def Readiness (g : Setup) (s : State) : Prop :=
  (s.waiting ≠ [] ↔ s.phase = .tidy) ∧ s.waiting.Sublist g.seats ∧ s.mayKeep.Sublist s.waiting ∧
  (g.variant.keep = .none → s.mayKeep = []) ∧ KeptFew g s
deriving Decidable

/-- P16: a seat is active just while a search is played in turns, and no other holds a tile. -/
def Turns (g : Setup) (s : State) : Prop :=
  (s.active.isSome ↔ g.variant.takeTurns ∧ s.phase = .search) ∧
  (∀ active ∈ s.active, active < g.players) ∧
  ∀ active ∈ s.active, ∀ seat ∈ g.seats, seat ≠ active → s.held.getD seat none = none
deriving Decidable

/-- The state keeps every invariant. -/
def Invariants (g : Setup) (s : State) : Prop :=
  Shape g s ∧ TilesConserved g s ∧ NoMudInATrough s ∧ Hands g s ∧ CardsConserved g s ∧
  DisplayFull s ∧ Readiness g s ∧ Turns g s
deriving Decidable

end Pearls
