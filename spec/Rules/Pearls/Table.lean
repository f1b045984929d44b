import Rules.Pearls.Pieces

/-!
# pearls: reading the table

Where a state has its tiles and cards. A seat, spot or slot that does not exist reads as empty.
-/

namespace Pearls

/-- The tile that belongs on a spot, whether it lies there or is held. -/
def State.tileOf (s : State) (spot : Nat) : Option Tile :=
  s.heap.getD spot none

/-- P4: the tile that lies face down on a spot. -/
def State.lyingOn (s : State) (spot : Nat) : Option Tile :=
  if some spot ∈ s.held then none else s.tileOf spot

/-- P4: the spots on which a tile lies face down, ascending. -/
def State.spots (s : State) : List Nat :=
  s.heap.zipIdx.filterMap fun (tile, spot) =>
    if tile.isSome ∧ some spot ∉ s.held then some spot else none

/-- P4: what a seat holds. -/
def State.hand (s : State) (seat : Seat) : Option Hand := do
  let spot ← s.held.getD seat none
  let tile ← s.tileOf spot
  return { spot, tile }

/-- P3: the tiles that are in no trough, and so in the heap or in a hand. -/
def State.looseTiles (s : State) : List Tile :=
  s.heap.filterMap id

/-- P5: a seat's trough. -/
def State.trough (s : State) (seat : Seat) : List Tile :=
  s.troughs.getD seat []

/-- P8: a seat's stack. -/
def State.stack (s : State) (seat : Seat) : List Card :=
  s.stacks.getD seat []

/-- P2, P9: a slot's pile. -/
def State.pile (s : State) (slot : Nat) : List Card :=
  s.piles.getD slot []

/-- P2: the face-up card of each slot. -/
def State.display (s : State) : List (Option Card) :=
  s.piles.map (·.head?)

/-- P1: every tile on the table, in the heap, a hand or a trough. -/
def State.allTiles (s : State) : List Tile :=
  s.looseTiles ++ s.troughs.flatten

/-- P2: every card on the table, in a slot, the draw pile or a stack. -/
def State.allCards (s : State) : List Card :=
  s.piles.flatten ++ s.drawPile ++ s.stacks.flatten

/-- P12: some tile in the heap or in a hand shows a pearl. -/
def pearlLeft (s : State) : Bool :=
  s.looseTiles.any (· ≠ mud)

/-- P12: some trough would make a right claim. -/
def claimable (g : Setup) (s : State) : Bool :=
  s.troughs.any fun trough => s.display.any fun card => card.any (pays g.variant.joker trough)

end Pearls
