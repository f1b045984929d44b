import Driver.Walk

/-!
# The requests about one game

PROTOCOL.md describes them.
-/

namespace Driver
open Lean (Json)

/-- Answers a request about the game in progress. -/
abbrev Session := Json → IO Unit

/-- The request `new_game`. Each game reads its own variant and options. -/
structure NewGame where
  game : String
  name : String
  variant : Json
  players : Read Nat
  seed : String
  options : Json

def NewGame.read (request : Json) : Read NewGame := do
  let variant ← request.getObjVal? "variant"
  return {
    game := ← field variant "game"
    name := ← field variant "name"
    variant
    players := field request "players"
    seed := ← fieldOr request "seed" ""
    options := request.getObjValD "options" }

variable {State Action Event : Type} [BEq State] [Hashable State]
  [BEq Action] [Hashable Action] [ToPlain Action] [BEq Event] [Hashable Event] [ToPlain Event]

/-- Answers `new_game`, and gives the session that answers what follows. -/
def Table.begin (table : Table State Action Event) (seed : String) : IO Session := do
  let current ← IO.mkRef (table.start seed)
  let setup := ["variant" ↦ table.variant, "options" ↦ Plain.object table.options]
  say (setup ++ table.position (← current.get))
  return fun request => do
    match ← IO.ofExcept (field request "ask") with
    | "apply" =>
      let some action ← IO.ofExcept (field request "action" >>= table.readAction)
        | say ["refused" ↦ "wrong_game"]
      match table.apply seed (← current.get) action with
      | .error code => say ["refused" ↦ code]
      | .ok step =>
        current.set step.state
        say (table.news step.events ++ table.position step.state)
    | "walk" =>
      let walk ← IO.ofExcept (Walk.read table request)
      walk.run table (← IO.ofExcept (fieldOr request "digests" false))
        (← IO.ofExcept (field request "detail"))
    | other => throw (IO.userError s!"there is no request {other}")

/-- Answers `new_game` when the variant or the set-up is not valid. -/
def refuse (what : String) : IO Session := do
  say ["refused" ↦ what]
  return fun _ => throw (IO.userError "the last new_game was refused")

end Driver
