import Driver.Plain

/-!
# A game that is set up

What the protocol needs of a game, whichever it is.
-/

namespace Driver
open Lean (Json)

structure Table (State Action Event : Type) where
  players : Nat
  /-- The variant and the options, as they are kept. -/
  variant : Plain
  options : Fields
  /-- The first state, for a seed. -/
  start : String → State
  /-- The reducer, for a seed. -/
  apply : String → State → Action → Except Refusal (Step State Event)
  legalActions : State → List Action
  toAct : State → List Seat
  result : State → Option Result
  view : State → Viewer → Fields
  redact : List Event → Viewer → List Event
  fields : State → Fields
  /-- Gives `none` for an action of another game. -/
  readAction : Json → Read (Option Action)
  /-- A game without shuffles has only one round. -/
  round : State → Nat := fun _ => 1
  inRound : Nat → State → State := fun _ s => s

namespace Table
variable {State Action Event : Type} [ToPlain Action] [ToPlain Event]
variable (table : Table State Action Event)

/-- Each seat, and then a spectator. -/
def viewers : List Viewer :=
  (List.range table.players).map some ++ [none]

/-- What can be done in a state, and how it has ended. -/
def prospects (s : State) : Fields :=
  ["legal_actions" ↦ table.legalActions s, "to_act" ↦ table.toAct s, "result" ↦ table.result s]

/-- All that can be asked about a state. -/
def position (s : State) : Fields :=
  ["state" ↦ Plain.object (table.fields s),
    "views" ↦ table.viewers.map fun viewer => Plain.object (table.view s viewer)]
  ++ table.prospects s

/-- The events of a step, whole and as each viewer gets them. -/
def news (events : List Event) : Fields :=
  ["events" ↦ events, "redacted" ↦ table.viewers.map (table.redact events)]

end Table
end Driver
