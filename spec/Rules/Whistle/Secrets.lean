import Rules.Whistle.Types

/-!
# whistle: what a seat may not know

This is the yardstick for the theorems about secrets. It comes from the rules alone, and the
file does not import the views that are measured by it.
-/

namespace Whistle

/-- W16: a situation is a secret. Everybody knows the rest of a set-up. -/
def Setup.Alike (g h : Setup) : Prop :=
  h = { g with situation := h.situation }

/-- W5: nobody but the active player sees the card that lies face down. So two states are
alike for a viewer if they are equal, or if only that card differs and somebody else laid it. -/
def Alike (viewer : Viewer) (s t : State) : Prop :=
  t = s ∨ (viewer ≠ some s.active ∧ t = { s with laid := t.laid })
deriving Decidable

/-- W5: two actions look alike to a viewer if they are equal, or if somebody else lays a card in
both. -/
def LookAlike (viewer : Viewer) : Action → Action → Prop
  | .lay seat card, .lay other otherCard => other = seat ∧ (otherCard = card ∨ viewer ≠ some seat)
  | action, other => other = action

/-- W6: a guess turns the laid card face up. No other action shows anything. -/
def turnedFaceUp (s : State) : Action → Option Nat
  | .guess .. => s.laid
  | .lay .. | .whistle .. | .endTurn .. => none

end Whistle
