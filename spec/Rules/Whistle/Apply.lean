import Rules.Whistle.Turn

/-!
# whistle: the reducer

Which actions are refused and why, which are legal, and which states a game can reach.
-/

namespace Whistle

/-- W5, W6, W8: the phase to which an action belongs. -/
def Action.phase : Action → Phase
  | .lay .. => .lay
  | .guess .. => .guess
  | .whistle .. | .endTurn .. => .decide

/-- W5, W6, W8, W12: the seats that can act. -/
def toAct (g : Setup) (s : State) : List Seat :=
  match s.phase with
  | .lay | .decide => [s.active]
  | .guess => [guesser g s]
  | .over => []

/-- W6: a guess is a card's number. With `guessRevealed`, that card may be face up. -/
def MayGuess (g : Setup) (s : State) (number : Nat) : Prop :=
  number ∈ g.variant.cards ∧ (g.variant.guessRevealed ∨ number ∉ s.revealed)
deriving Decidable

/-- The first reason to refuse an action, if there is one. -/
def refusal (g : Setup) (s : State) (action : Action) : Option Refusal :=
  if s.phase = .over then some .gameOver
  else if g.players ≤ action.player then some .noSuchPlayer
  else if action.phase ≠ s.phase then some .wrongPhase
  else if action.player ∉ toAct g s then some .notYourTurn
  else match action with
    | .lay _ card => if card ∈ hand g s then none else some .notInHand
    | .guess _ number => if MayGuess g s number then none else some .badGuess
    | .whistle _ | .endTurn _ => none

/-- What an accepted action does. -/
def perform (g : Setup) (s : State) : Action → Step State Event
  | .lay _ card => lay card s
  | .guess _ number => guess g number s
  | .whistle _ => whistle s
  | .endTurn _ => endTurn g s

/-- The reducer: it refuses an action, or gives the next state and the events. -/
def apply (g : Setup) (s : State) (action : Action) : Except Refusal (Step State Event) :=
  match refusal g s action with
  | some reason => .error reason
  | none => .ok (perform g s action)

/-- W5, W6, W8: what can be done now, in the manual's order. This does not ask `apply`; the
theorem `legal_iff_accepted` shows that the two agree. -/
def legalActions (g : Setup) (s : State) : List Action :=
  match s.phase with
  | .lay => (hand g s).map (.lay s.active)
  | .guess =>
    let numbers := if g.variant.guessRevealed then g.variant.cards else hand g s
    numbers.map (.guess (guesser g s))
  | .decide => [.whistle s.active, .endTurn s.active]
  | .over => []

/-- The state after these actions, or the first refusal. -/
def play (g : Setup) (s : State) : List Action → Except Refusal State
  | [] => .ok s
  | action :: later =>
    match apply g s action with
    | .ok step => play g step.state later
    | .error reason => .error reason

/-- A state is reachable if some actions lead to it from the first state. -/
def Reachable (g : Setup) (s : State) : Prop :=
  ∃ actions, play g (firstState g) actions = .ok s

end Whistle
