import Lean

/-!
Prints a line of JSON for each theorem that is written in a module: its name, the sentence above
it, and the axioms on which it rests. `proofs.py` adds the module's import and the call.
-/

open Lean

def printAxioms (module : Name) : CoreM Unit := do
  let env ← getEnv
  let some index := env.getModuleIdx? module | throwError "{module} is not imported"
  for info in env.header.moduleData[index.toNat]!.constants do
    -- The theorems that Lean makes for itself have no place in the text.
    let some place ← findDeclarationRanges? info.name | continue
    if info.isTheorem || info.isAxiom then
      IO.println <| Json.compress <| Json.mkObj [
        ("line", toJson place.range.pos.line),
        ("name", toJson info.name),
        ("sentence", toJson (← findDocString? env info.name)),
        ("axioms", toJson (← collectAxioms info.name))]
