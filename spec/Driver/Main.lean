import Driver.Pearls
import Driver.Whistle

/-!
# The model as a program

It reads a request on each line, and writes an answer. PROTOCOL.md describes both.
-/

namespace Driver

def answer (session : Session) (line : String) : IO Session := do
  let request ← IO.ofExcept (Lean.Json.parse line)
  match ← IO.ofExcept (field request "ask") with
  | "new_game" =>
    let newGame ← IO.ofExcept (NewGame.read request)
    match newGame.game with
    | "whistle" => Whistle.newGame newGame
    | "pearls" => Pearls.newGame newGame
    | _ => refuse "variant"
  | "builtins" =>
    say ["builtins" ↦ Pearls.builtins ++ Whistle.builtins]
    return session
  | _ =>
    session request
    return session

def serve : IO Unit := do
  let mut session : Session := fun _ => throw (IO.userError "no game has begun")
  repeat
    let line ← (← IO.getStdin).getLine
    if line.isEmpty then break
    try
      session ← answer session line
    catch error =>
      say ["error" ↦ toString error]

end Driver

def main : IO Unit := Driver.serve
