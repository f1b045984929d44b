import Rules.Pearls.Types

/-!
# pearls: the built-in variants

An entry of `tiles` is written `⟨pearls, count⟩`, and one of `cards` `⟨pearls, points, count⟩`.
-/

namespace Pearls

/-- The built-in variant `pearls`. -/
def Variant.standard : Variant where
  display := 3
  keep := .one
  penalty := true
  joker := none
  cardsInPlay := [(2, 12), (3, 15), (4, 18)]
  colors := ["blue", "green", "purple", "red", "yellow"]
  tiles := [
    ⟨[], 25⟩, ⟨["blue"], 2⟩, ⟨["green"], 2⟩, ⟨["purple"], 2⟩, ⟨["red"], 2⟩, ⟨["yellow"], 2⟩,
    ⟨["blue", "blue"], 1⟩, ⟨["blue", "green"], 1⟩, ⟨["blue", "purple"], 1⟩, ⟨["blue", "red"], 1⟩,
    ⟨["blue", "yellow"], 1⟩, ⟨["green", "green"], 1⟩, ⟨["green", "purple"], 1⟩,
    ⟨["green", "red"], 1⟩, ⟨["green", "yellow"], 1⟩, ⟨["purple", "purple"], 1⟩,
    ⟨["purple", "red"], 1⟩, ⟨["purple", "yellow"], 1⟩, ⟨["red", "red"], 1⟩, ⟨["red", "yellow"], 1⟩,
    ⟨["yellow", "yellow"], 1⟩]
  cards := [
    ⟨["blue", "green", "purple"], 1, 1⟩, ⟨["green", "purple", "red"], 1, 1⟩,
    ⟨["purple", "red", "yellow"], 1, 1⟩, ⟨["blue", "red", "yellow"], 1, 1⟩,
    ⟨["blue", "green", "yellow"], 1, 1⟩, ⟨["blue", "blue", "purple"], 1, 1⟩,
    ⟨["green", "green", "red"], 1, 1⟩, ⟨["purple", "purple", "yellow"], 1, 1⟩,
    ⟨["blue", "red", "red"], 1, 1⟩, ⟨["green", "yellow", "yellow"], 1, 1⟩,
    ⟨["blue", "green", "purple", "red"], 2, 1⟩, ⟨["green", "purple", "red", "yellow"], 2, 1⟩,
    ⟨["blue", "purple", "red", "yellow"], 2, 1⟩, ⟨["blue", "green", "red", "yellow"], 2, 1⟩,
    ⟨["blue", "green", "purple", "yellow"], 2, 1⟩, ⟨["blue", "blue", "green", "green"], 2, 1⟩,
    ⟨["green", "green", "purple", "purple"], 2, 1⟩, ⟨["purple", "purple", "red", "red"], 2, 1⟩,
    ⟨["red", "red", "yellow", "yellow"], 2, 1⟩, ⟨["blue", "blue", "yellow", "yellow"], 2, 1⟩,
    ⟨["blue", "blue", "green", "purple", "red"], 3, 1⟩,
    ⟨["green", "green", "purple", "red", "yellow"], 3, 1⟩,
    ⟨["blue", "purple", "purple", "red", "yellow"], 3, 1⟩,
    ⟨["blue", "green", "red", "red", "yellow"], 3, 1⟩,
    ⟨["blue", "green", "purple", "yellow", "yellow"], 3, 1⟩,
    ⟨["blue", "blue", "blue", "purple", "purple"], 3, 1⟩,
    ⟨["green", "green", "green", "red", "red"], 3, 1⟩,
    ⟨["purple", "purple", "purple", "yellow", "yellow"], 3, 1⟩,
    ⟨["blue", "blue", "red", "red", "red"], 3, 1⟩,
    ⟨["green", "green", "yellow", "yellow", "yellow"], 3, 1⟩]

/-- The built-in variant `pearls-gentle`. -/
def Variant.gentle : Variant :=
  { standard with keep := .all, penalty := false }

/-- The built-in variant `pearls-jokers`. -/
def Variant.jokers : Variant := { standard with
  joker := some "white"
  tiles := [
    ⟨[], 28⟩, ⟨["blue"], 2⟩, ⟨["green"], 2⟩, ⟨["purple"], 2⟩, ⟨["red"], 2⟩, ⟨["yellow"], 2⟩,
    ⟨["white"], 3⟩, ⟨["blue", "blue"], 1⟩, ⟨["blue", "green"], 1⟩, ⟨["blue", "purple"], 1⟩,
    ⟨["blue", "red"], 1⟩, ⟨["blue", "yellow"], 1⟩, ⟨["green", "green"], 1⟩,
    ⟨["green", "purple"], 1⟩, ⟨["green", "red"], 1⟩, ⟨["green", "yellow"], 1⟩,
    ⟨["purple", "purple"], 1⟩, ⟨["purple", "red"], 1⟩, ⟨["purple", "yellow"], 1⟩,
    ⟨["red", "red"], 1⟩, ⟨["red", "yellow"], 1⟩, ⟨["yellow", "yellow"], 1⟩] }

/-- The built-in variant `pearls-turns`. -/
def Variant.turns : Variant :=
  { jokers with takeTurns := true }

end Pearls
