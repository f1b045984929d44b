import Rules.Pearls.Types

/-!
# pearls: tiles and cards

What the pieces show, and when some tiles pay for a card.
-/

namespace Pearls

/-- P13: the points of some cards, added up. -/
def points (cards : List Card) : Nat :=
  (cards.map (·.points)).sum

/-- Puts an item into its place in a sorted list. -/
def insertSorted {α : Type} [LT α] [DecidableLT α] (item : α) : List α → List α
  | [] => [item]
  | first :: rest =>
    if first < item then first :: insertSorted item rest else item :: first :: rest

/-- P1, P3: pearls sort by code point. Tiles sort by their first pearl, then by their second, and so
on, with mud first. Lean's own sort would do, but a proof cannot run it on an example. -/
def sorted {α : Type} [LT α] [DecidableLT α] (items : List α) : List α :=
  items.foldr insertSorted []

/-- P7: what the card still asks for after each of `pearls` has struck out one of its color. -/
def missing (card : Card) (pearls : List Color) : List Color :=
  pearls.foldl List.erase card.pearls

/-- P7: tiles pay for a card if they show a joker for each pearl that is missing. -/
def pays (joker : Option Color) (tiles : List Tile) (card : Card) : Bool :=
  let pearls := tiles.flatten
  (missing card pearls).length ≤ pearls.countP (some · == joker)

end Pearls
