import Rules.Common

/-!
# pearls: the data

The pieces, the variant, the set-up, the state, and what goes in and out of the reducer. The other
files call a variant `v`, a set-up `g` (for "game") and a state `s`.
-/

namespace Pearls

/-- A pearl is known by the name of its color. -/
abbrev Color := String

/-- P1: the pearls that a tile shows, in code-point order. -/
abbrev Tile := List Color

/-- P1: a tile without pearls is bare mud. -/
abbrev mud : Tile := []

/-- P1: a card shows the pearls that it asks for, in code-point order, and its points. -/
structure Card where
  pearls : List Color
  points : Nat
  deriving DecidableEq, Hashable, Repr

/-- P11: what all but a round's winner may keep of their trough. -/
inductive Keep where
  | one
  | all
  | none
  deriving DecidableEq, Repr

/-- P13, P15: who wins if several seats have the highest score. -/
inductive TieBreak where
  | shared
  | mostCards
  deriving DecidableEq, Repr

/-- P1: `count` tiles that show the same pearls. -/
structure TileEntry where
  pearls : List Color
  count : Nat := 1
  deriving DecidableEq, Repr

/-- P1: `count` cards that show the same pearls and points. -/
structure CardEntry where
  pearls : List Color
  points : Nat
  count : Nat := 1
  deriving DecidableEq, Repr

/-- The keys of a variant file, but for its name. -/
structure Variant where
  display : Nat
  keep : Keep
  penalty : Bool
  joker : Option Color
  /-- Pairs of a number of players and the number of cards that they use. -/
  cardsInPlay : List (Nat × Nat)
  colors : List Color
  tiles : List TileEntry
  cards : List CardEntry
  headStart : List Nat := []
  tieBreak : TieBreak := .shared
  takeTurns : Bool := false
  deriving DecidableEq, Repr

/-- A round is a search. Between two rounds, the players tidy their troughs. -/
inductive Phase where
  | search
  | tidy
  | over
  deriving DecidableEq, Hashable, Repr

/-- P18: some cards, top first. `none` stands for one that is yet to be dealt. -/
abbrev Places := List (Option Card)

/-- P18: where a game begins. The keys are a state's, and `none` leaves one out. `{}` leaves out
all, and stands for a game without a situation. -/
structure Situation where
  phase : Option Phase := none
  round : Option Nat := none
  heap : Option (List (Option Tile)) := none
  held : Option (List (Option Nat)) := none
  troughs : Option (List (List Tile)) := none
  piles : Option (List Places) := none
  drawPile : Option Places := none
  stacks : Option (List Places) := none
  waiting : Option (List Seat) := none
  mayKeep : Option (List Seat) := none
  active : Option Seat := none
  deriving DecidableEq, Repr

/-- All that is chosen before a game, but for the shuffle. -/
structure Setup where
  variant : Variant
  players : Nat
  /-- P17: the cards that are dealt first. -/
  firstCards : List Card := []
  /-- P17: the tiles that are laid first in round 1, round 2 and so on. -/
  firstTiles : List (List Tile) := []
  situation : Situation := {}
  deriving DecidableEq, Repr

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

/-- The table as one seat, or a spectator, may know it. -/
structure View where
  viewer : Viewer
  players : Nat
  phase : Phase
  /-- What the viewer can do now. -/
  legalActions : List Action
  result : Option Result
  round : Nat
  /-- The spots on which a tile lies. -/
  heap : List Nat
  hands : List (Option Hand)
  troughs : List (List Tile)
  /-- The top card of each seat's stack. -/
  topCards : List (Option Card)
  stackSizes : List Nat
  /-- The top card of each slot. -/
  display : List (Option Card)
  /-- How many cards lie under the top card of each slot. -/
  beneath : List Nat
  /-- How many cards are still to come. -/
  drawPile : Nat
  /-- The viewer's stack, top first. -/
  ownStack : List Card
  waiting : List Seat
  mayKeep : List Seat
  active : Option Seat
  deriving DecidableEq, Repr

end Pearls
