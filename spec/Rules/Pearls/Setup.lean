import Rules.Pearls.Invariants

/-!
# pearls: the set-up

Which set-ups are valid, how cards and tiles are dealt, and how a game usually begins.
-/

namespace Pearls

/-- P2, P17: the variant is valid and allows this many players, and it has what the deal lists.
`Setup.ValidWith` adds what a situation needs. -/
def Setup.Valid (g : Setup) : Prop :=
  g.variant.Valid ∧ g.players ∈ g.variant.cardsInPlay.map (·.1) ∧
  g.firstCards.length ≤ g.cardsInPlay ∧ Within g.firstCards g.variant.allCards ∧
  ∀ tiles ∈ g.firstTiles, Within tiles g.variant.allTiles
deriving Decidable

/-- P17: the given items go in front, but for those that are not there. The rest are shuffled. -/
def deal {α : Type} [DecidableEq α] (shuffle : List α → List α) (items : List α) : List α → List α
  | [] => shuffle items
  | item :: given =>
    if item ∈ items then item :: deal shuffle (items.erase item) given
    else deal shuffle items given

/-- P2: the cards are shuffled, and the first of them are used. -/
def deck (g : Setup) (shuffle : Shuffle) : List Card :=
  (deal (shuffle "cards") g.variant.allCards g.firstCards).take g.cardsInPlay

/-- P3: the tiles are sorted, shuffled and laid from spot 0 on. The other spots stay empty. -/
def newHeap (g : Setup) (shuffle : Shuffle) (round : Nat) (tiles : List Tile) :
    List (Option Tile) :=
  let laid := deal (shuffle s!"heap/{round}") (sorted tiles) (g.firstTiles.getD (round - 1) [])
  laid.map some ++ List.replicate (g.variant.allTiles.length - tiles.length) none

/-- P16: if the players take turns, each round begins one seat further on. -/
def opener (g : Setup) (round : Nat) : Option Seat :=
  if g.variant.takeTurns then some ((round - 1) % g.players) else none

/-- P2, P3: the first state of a game without a situation. -/
def usualStart (g : Setup) (shuffle : Shuffle) : State :=
  let cards := deck g shuffle
  { phase := .search
    round := 1
    heap := newHeap g shuffle 1 g.variant.allTiles
    held := List.replicate g.players none
    troughs := List.replicate g.players []
    piles := (cards.take g.variant.display).map fun card => [card]
    drawPile := cards.drop g.variant.display
    stacks := List.replicate g.players []
    waiting := []
    mayKeep := []
    active := opener g 1 }

end Pearls
