import Rules.Pearls.Variant

/-!
# pearls: the data

What lies on the table, what a player can try, and what can happen.
-/

namespace Pearls

/-- A round is a search. Between two rounds, the players tidy their troughs. -/
inductive Phase where
  | search
  | tidy
  | over
  deriving DecidableEq, Hashable, Repr

/-- The whole table, secrets included. Every list of cards has its top card first. -/
structure State where
  phase : Phase
  /-- P3: the round, from 1. -/
  round : Nat
  /-- P3: the tile on each spot, if any. A held tile keeps its spot until it is stowed. -/
  heap : List (Option Tile)
  /-- P4: for each seat, the spot whose tile it holds, if any. -/
  held : List (Option Nat)
  /-- P5: each seat's tiles, in the order stowed. -/
  troughs : List (List Tile)
  /-- P2, P9: the cards in each slot. -/
  piles : List (List Card)
  /-- P2: the cards that are still to come. -/
  drawPile : List Card
  /-- P8: the cards that each seat has won. -/
  stacks : List (List Card)
  /-- P11: the seats that are not yet ready. -/
  waiting : List Seat
  /-- P11: those of them that may keep something. -/
  mayKeep : List Seat
  /-- P16: the seat whose turn it is, or `none` if there are no turns just now. -/
  active : Option Seat
  deriving DecidableEq, Hashable, Repr

/-- P4: a held tile, and the spot that it came from. -/
structure Hand where
  spot : Nat
  tile : Tile
  deriving DecidableEq, Repr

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

/-- What a player can try. `keep` is an index into the player's trough, or `none`. -/
inductive Action where
  | dig (player : Seat) (spot : Nat)
  | stow (player : Seat)
  | putBack (player : Seat)
  | claim (player : Seat) (slot : Nat)
  | ready (player : Seat) (keep : Option Nat)
  deriving DecidableEq, Hashable, Repr

/-- The seat that acts. -/
def Action.player : Action → Seat
  | .dig player _ | .stow player | .putBack player | .claim player _ | .ready player _ => player

/-- What can happen. -/
inductive Event where
  | tileDug (player : Seat) (spot : Nat) (tile : Tile)
  | tileStowed (player : Seat) (tile : Tile)
  | tilePutBack (player : Seat) (spot : Nat)
  | stalled
  | claimed (player : Seat) (slot : Nat) (correct : Bool)
  | cardsWon (player : Seat) (slot : Nat) (cards : List Card)
  | cardForfeited (player : Seat) (slot : Nat) (card : Card)
  | cardDealt (slot : Nat) (card : Card)
  | readied (player : Seat) (kept : List Tile)
  | roundStarted (round : Nat) (tiles : Nat)
  | gameOver (result : Result)
  deriving DecidableEq, Hashable, Repr

/-- What an action gives: `.error` and the reason for refusing it, or `.ok` and a `Step`. -/
abbrev Outcome := Except Refusal (Step State Event)

end Pearls
