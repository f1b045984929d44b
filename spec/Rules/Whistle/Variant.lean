import Rules.Whistle.Types

/-!
# whistle: the variant

A variant is what comes in the box, with any house rules. This file says which ones are valid.
-/

namespace Whistle

namespace Variant

/-- W1: the spaces of the ring that are not feed boxes, ascending. -/
def racingSpaces (v : Variant) : List Nat :=
  (List.range v.track).filter (· ∉ v.feedBoxes)

/-- W1: the apples in the game. -/
def allApples (v : Variant) : Nat :=
  v.feedBoxes.length * v.applesPerBox

/-- A variant as it is kept, whatever the order in which its lists were given. -/
def tidy (v : Variant) : Variant :=
  { v with
    feedBoxes := v.feedBoxes.mergeSort
    cards := v.cards.mergeSort
    headStart := dropLastZeros v.headStart }

/-- W1: the feed boxes are one or more different spaces of the ring. -/
def ValidBoard (v : Variant) : Prop :=
  Between 2 1000 v.track ∧
  v.feedBoxes ≠ [] ∧ Ascending v.feedBoxes ∧ ∀ box ∈ v.feedBoxes, box < v.track
deriving Decidable

/-- W2, W3: there is room for the spare piglets of a game for two. -/
def ValidPiglets (v : Variant) : Prop :=
  Between 2 8 v.piglets ∧ v.piglets - 2 ≤ v.racingSpaces.length
deriving Decidable

/-- W5, W8: the cards differ and are shorter than a lap, and a turn allows at least one. -/
def ValidCards (v : Variant) : Prop :=
  Between 2 20 v.cards.length ∧ Ascending v.cards ∧
  (∀ card ∈ v.cards, Between 1 (v.track - 1) card) ∧
  v.maxCardsPerTurn ≠ some 0
deriving Decidable

/-- W12: there are so many apples that somebody must win. -/
def ValidApples (v : Variant) : Prop :=
  Between 1 100 v.applesToWin ∧ Between 1 1000 v.applesPerBox ∧
  v.piglets * (v.applesToWin - 1) < v.allApples
deriving Decidable

/-- W13: nobody has won before the game begins. -/
def ValidHeadStart (v : Variant) : Prop :=
  v.headStart.length ≤ v.piglets ∧ ∀ apples ∈ v.headStart, apples < v.applesToWin
deriving Decidable

/-- Whether a tidy variant can be played. -/
def Valid (v : Variant) : Prop :=
  v.ValidBoard ∧ v.ValidPiglets ∧ v.ValidCards ∧ v.ValidApples ∧ v.ValidHeadStart
deriving Decidable

/-- Whether a variant is accepted as it is given. The length of `headStart` is judged before
the zeros at its end are dropped. -/
def Accepted (given : Variant) : Prop :=
  given.ValidHeadStart ∧ given.tidy.Valid
deriving Decidable

/-- The built-in variant `whistle`. -/
def standard : Variant where
  track := 24
  feedBoxes := [0, 12]
  piglets := 4
  applesPerBox := 8
  applesToWin := 4
  cards := [1, 2, 3, 4, 5, 6]
  guessRevealed := true
  maxCardsPerTurn := none

/-- The built-in variant `whistle-strict`. -/
def strict : Variant :=
  { standard with guessRevealed := false, maxCardsPerTurn := some 5 }

/-- The built-in variant `whistle-quick`. -/
def quick : Variant :=
  { standard with applesPerBox := 4, applesToWin := 2 }

end Variant
end Whistle
