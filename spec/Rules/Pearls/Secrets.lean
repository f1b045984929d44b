import Rules.Pearls.Setup

/-!
# pearls: what a seat may not know

This is the yardstick for the theorems about secrets. It comes from the rules alone, and the
file imports neither the views nor the reducer that are measured by it.
-/

namespace Pearls

/-- P17, P18: a given deal and a situation are secrets, like the shuffle. Everybody knows the rest
of a set-up. -/
def Setup.Alike (g h : Setup) : Prop :=
  h.variant = g.variant ∧ h.players = g.players

/-- P8, P9: cards that lie on each other show their top card and their number. -/
def outside (cards : List Card) : Option Card × Nat :=
  (cards.head?, cards.length)

/-- Two states are alike for a viewer if they differ only in what the viewer may not know. -/
structure Alike (viewer : Viewer) (s t : State) : Prop where
  /-- Only the heap, the piles, the draw pile and the stacks hide anything. -/
  rest : t = { s with heap := t.heap, piles := t.piles, drawPile := t.drawPile, stacks := t.stacks }
  /-- P3: the heap lies face down, so it shows only which spots have a tile. -/
  heap : t.heap.map Option.isSome = s.heap.map Option.isSome
  /-- P4: everybody sees a held tile. -/
  hands : ∀ spot, some spot ∈ s.held → t.tileOf spot = s.tileOf spot
  /-- P2: the draw pile shows only its size. -/
  drawPile : t.drawPile.length = s.drawPile.length
  /-- P9: the top card of a slot covers the others. -/
  piles : t.piles.map outside = s.piles.map outside
  /-- P8: so does the top card of a stack. -/
  stacks : t.stacks.map outside = s.stacks.map outside
  /-- P8: players know their own stacks. -/
  ownStack : ∀ seat, viewer = some seat → t.stack seat = s.stack seat
  /-- P13: at the end, everybody learns the points in each stack. -/
  scored : s.phase = .over → t.stacks.map points = s.stacks.map points

/-- What an action turns face up. -/
inductive Shown where
  | nothing
  | tile (tile : Option Tile)
  | cards (cards : List Card)
  | cardsAndPoints (cards : List Card) (points : List Nat)
  deriving DecidableEq

/-- P8, P10, P13: a right claim shows the pile that is won, and then the next card of the draw pile
or, if there is none, the points in each stack. -/
def shownByRightClaim (s : State) (slot : Nat) : Shown :=
  match s.drawPile with
  | next :: _ => .cards (next :: s.pile slot)
  | [] => .cardsAndPoints (s.pile slot) (s.stacks.map points)

/-- P9: a penalty uncovers the second card of the player's stack. -/
def shownByWrongClaim (g : Setup) (s : State) (player : Seat) : Shown :=
  if g.variant.penalty then .cards (s.stack player)[1]?.toList else .nothing

/-- P4, P7: digging shows a tile, and claiming can show cards. No other action shows anything. -/
def turnedFaceUp (g : Setup) (s : State) : Action → Shown
  | .dig _ spot => .tile (s.lyingOn spot)
  | .claim player slot =>
    if (s.pile slot).head?.any (pays g.variant.joker (s.trough player))
    then shownByRightClaim s slot
    else shownByWrongClaim g s player
  | .stow .. | .putBack .. | .ready .. => .nothing

end Pearls
