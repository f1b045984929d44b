/-!
# What both games share

Seats, refusals, results and the shuffle.

For readers who are new to Lean:

- `f x y` calls `f`, and `(· + 1)` is short for `fun x => x + 1`. `.lay` is short for
  `Phase.lay` or the like, where the type is clear.
- `{ s with a := 1 }` is a copy of `s` with one field changed. `⟨a, b⟩` makes a record from its
  fields, in order.
- An `Option` is `some x` or `none`. `xs[i]?` is an item of a list as an `Option`, and
  `xs.getD i 0` is that item, or 0 if there is none. `x :: xs` puts `x` in front of a list.
- A `Nat` is a whole number from 0 on, so `0 - 1` is 0, and `/` rounds down.
- A `Prop` is a statement, written with `∧` (and), `∨` (or), `¬` (not), `→` (implies),
  `↔` (exactly if), `∈` (is in), `∀` (for all) and `∃` (there is). `deriving Decidable` lets a
  program test it.
-/

/-- Seats are numbered from 0, clockwise. `Seat` is only another word for `Nat`: Lean's
arithmetic would not look through a definition. -/
macro "Seat" : term => `(Nat)

/-- Whoever looks at a game: a seat, or `none` for a spectator. -/
abbrev Viewer := Option Seat

/-- The seat to the left of `seat`. -/
def leftOf (players : Nat) (seat : Seat) : Seat :=
  (seat + 1) % players

/-- Why an action is refused. If several reasons fit, the first one here is given. -/
inductive Refusal where
  | gameOver
  | noSuchPlayer
  | wrongPhase
  | notYourTurn
  -- whistle
  | notInHand
  | badGuess
  -- pearls
  | handFull
  | noTile
  | handEmpty
  | noPearls
  | noSuchSlot
  | alreadyReady
  | cannotKeep
  deriving DecidableEq, Hashable, Repr

/-- How a game ended. -/
structure Result where
  /-- The seats that won, ascending. -/
  winners : List Seat
  /-- The scores, by seat. -/
  scores : List Nat
  deriving DecidableEq, Hashable, Repr

/-- What an accepted action gives: the next state, and what happened, in order. -/
structure Step (State Event : Type) where
  state : State
  events : List Event
  deriving DecidableEq, Repr

/-- One thing after another: `next` goes on from the step's state, and adds its events. -/
@[inline] def Step.andThen {State Event : Type} (step : Step State Event)
    (next : State → Step State Event) : Step State Event :=
  let later := next step.state
  ⟨later.state, step.events ++ later.events⟩

/-- A shuffle takes a label, such as `"cards"`, and a list. The seed is part of the function. -/
abbrev Shuffle := {α : Type} → String → List α → List α

/-- All that the theorems assume of a shuffle: it gives the same items, in some order. -/
def Shuffle.Permutes (shuffle : Shuffle) : Prop :=
  ∀ {α : Type} (label : String) (items : List α), (shuffle label items).Perm items

/-- `n` is one of the numbers from `low` to `high`. -/
abbrev Between (low high n : Nat) : Prop :=
  low ≤ n ∧ n ≤ high

/-- Each number is greater than those before it, so none is there twice. -/
abbrev Ascending (numbers : List Nat) : Prop :=
  numbers.Pairwise (· < ·)

/-- W13, P14: a seat's head start is its number in the list, or 0 if the list is shorter. -/
def headStartOf (headStart : List Nat) (seat : Seat) : Nat :=
  headStart.getD seat 0

/-- W13, P14: a head start is kept without the zeros at its end. -/
def dropLastZeros (numbers : List Nat) : List Nat :=
  (numbers.reverse.dropWhile (· == 0)).reverse
