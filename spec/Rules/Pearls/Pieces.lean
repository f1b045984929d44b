import Rules.Common

/-!
# pearls: tiles and cards

What the pieces show, and when some tiles pay for a card.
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

/-- P13: the points of some cards, added up. -/
def points (cards : List Card) : Nat :=
  (cards.map (·.points)).sum

/-- Puts pearls into code-point order. -/
def sortPearls (pearls : List Color) : List Color :=
  pearls.mergeSort (· ≤ ·)

/-- P3: tiles sort by their first pearl, then by their second, and so on. Mud comes first. -/
def sortTiles (tiles : List Tile) : List Tile :=
  tiles.mergeSort (· ≤ ·)

/-- P7: what the card still asks for after each of `pearls` has struck out one of its color. -/
def missing (card : Card) (pearls : List Color) : List Color :=
  pearls.foldl List.erase card.pearls

/-- P7: tiles pay for a card if they show a joker for each pearl that is missing. -/
def pays (joker : Option Color) (tiles : List Tile) (card : Card) : Bool :=
  let pearls := tiles.flatten
  (missing card pearls).length ≤ pearls.countP (some · == joker)

end Pearls
