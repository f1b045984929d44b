import Rules.Pearls.Pieces

/-!
# pearls: the variant

A variant is what comes in the box, with any house rules. This file says which ones are valid.
-/

namespace Pearls

/-- P1: the tiles, one by one. -/
def Variant.allTiles (v : Variant) : List Tile :=
  v.tiles.flatMap fun entry => List.replicate entry.count entry.pearls

/-- P1: the cards, one by one, in the variant's order. -/
def Variant.allCards (v : Variant) : List Card :=
  v.cards.flatMap fun entry => List.replicate entry.count ⟨entry.pearls, entry.points⟩

/-- A variant as it is kept: with its pearls in order, and no zeros at the end of `headStart`. -/
def Variant.tidy (v : Variant) : Variant :=
  { v with
    tiles := v.tiles.map fun entry => { entry with pearls := sorted entry.pearls }
    cards := v.cards.map fun entry => { entry with pearls := sorted entry.pearls }
    headStart := dropLastZeros v.headStart }

/-- An approximation of "printable", which would need Unicode's tables. It is exact up to U+00FF,
and lets every later character pass. -/
def printable (c : Char) : Bool :=
  Between 0x20 0x7E c.toNat ∨ (0xA1 ≤ c.toNat ∧ c.toNat ≠ 0xAD)

/-- A color's name is printable, and has 1 to 24 bytes in UTF-8. -/
def ValidName (name : Color) : Prop :=
  Between 1 24 name.utf8ByteSize ∧ name.toList.all printable
deriving Decidable

/-- There are 1 to 12 different colors, and the joker is not one of them. -/
def Variant.ValidColors (v : Variant) : Prop :=
  Between 1 12 v.colors.length ∧ v.colors.Nodup ∧ (∀ color ∈ v.colors, ValidName color) ∧
  ∀ joker ∈ v.joker, ValidName joker ∧ joker ∉ v.colors
deriving Decidable

/-- There are 1 to 500 tiles, each with up to 4 pearls of the colors and the joker. -/
def Variant.ValidTiles (v : Variant) : Prop :=
  Between 1 500 (v.tiles.map (·.count)).sum ∧
  ∀ entry ∈ v.tiles, 1 ≤ entry.count ∧ entry.pearls.length ≤ 4 ∧
    ∀ pearl ∈ entry.pearls, pearl ∈ v.colors ∨ some pearl = v.joker
deriving Decidable

/-- There are 1 to 200 cards, each with 1 to 12 pearls of the colors and up to 1,000 points. -/
def Variant.ValidCards (v : Variant) : Prop :=
  Between 1 200 (v.cards.map (·.count)).sum ∧
  ∀ entry ∈ v.cards, 1 ≤ entry.count ∧ Between 1 12 entry.pearls.length ∧ entry.points ≤ 1000 ∧
    ∀ pearl ∈ entry.pearls, pearl ∈ v.colors
deriving Decidable

/-- All the tiles together pay for each card. -/
def Variant.Winnable (v : Variant) : Prop :=
  ∀ card ∈ v.allCards, pays v.joker v.allTiles card
deriving Decidable

/-- There are 1 to 10 slots. Each number of players, from 2 to 8, has enough cards to fill them. -/
def Variant.ValidDisplay (v : Variant) : Prop :=
  Between 1 10 v.display ∧ v.cardsInPlay ≠ [] ∧ (v.cardsInPlay.map (·.1)).Nodup ∧
  ∀ entry ∈ v.cardsInPlay, Between 2 8 entry.1 ∧ Between v.display v.allCards.length entry.2
deriving Decidable

/-- P14: a head start has up to 8 numbers, of up to 1,000. -/
def Variant.ValidHeadStart (v : Variant) : Prop :=
  v.headStart.length ≤ 8 ∧ ∀ points ∈ v.headStart, points ≤ 1000
deriving Decidable

/-- Whether a tidy variant can be played. -/
def Variant.Valid (v : Variant) : Prop :=
  v.ValidColors ∧ v.ValidTiles ∧ v.ValidCards ∧ v.Winnable ∧ v.ValidDisplay ∧ v.ValidHeadStart
deriving Decidable

/-- Whether a variant is accepted as it is given. The limit on `headStart` counts its last zeros. -/
def Variant.Accepted (given : Variant) : Prop :=
  given.ValidHeadStart ∧ given.tidy.Valid
deriving Decidable

/-- The seats, in order. -/
def Setup.seats (g : Setup) : List Seat :=
  List.range g.players

/-- P2: how many cards this number of players uses. -/
def Setup.cardsInPlay (g : Setup) : Nat :=
  (g.variant.cardsInPlay.lookup g.players).getD 0

/-- P17: `given` lists nothing more often than `items` has it. -/
abbrev Within {α : Type} [BEq α] (given items : List α) : Prop :=
  ∀ item ∈ given, given.count item ≤ items.count item

end Pearls
