import Std.Data.HashMap
import Driver.Table

/-!
# The walk through every reachable state

States are numbered as they are found, breadth first. `checker/walk.py` takes the same walk through
the reducer, so the two can compare one digest for each state. PROTOCOL.md describes the request.
-/

namespace Driver
open Lean (Json)

def say (answer : Fields) : IO Unit := do
  let out ← IO.getStdout
  out.putStrLn (Plain.object answer).json.compress
  out.flush

structure Walk (Action : Type) where
  firstSeeds : List String
  seeds : List String
  /-- The round `repeats.1` counts as the round `repeats.2`, so that the walk ends. -/
  repeats : Nat × Nat
  /-- Actions to try, legal or not. Each state gets the first `always`, and two of the others. -/
  probes : Array Action
  always : Nat
  limit : Nat

/-- The states found so far, and their numbers. -/
structure Found (State : Type) [BEq State] [Hashable State] where
  states : Array State := #[]
  numbers : Std.HashMap State Nat := {}

variable {State Action Event : Type} [BEq State] [Hashable State]
  [BEq Action] [Hashable Action] [ToPlain Action] [BEq Event] [Hashable Event] [ToPlain Event]
variable (table : Table State Action Event) (walk : Walk Action)

def Found.add (found : Found State) (s : State) : Nat × Found State :=
  match found.numbers[s]? with
  | some number => (number, found)
  | none =>
    let number := found.states.size
    (number, ⟨found.states.push s, found.numbers.insert s number⟩)

def Walk.read (request : Json) : Read (Walk Action) := do
  let probes ← (← field (α := Array Json) request "probes").filterMapM table.readAction
  return {
    firstSeeds := ← field request "first_seeds"
    seeds := ← field request "seeds"
    repeats := ← field request "repeats"
    probes
    always := ← field request "always"
    limit := ← field request "limit" }

/-- What each legal action gives. One that starts a round is played once with each seed. -/
def Walk.steps (s : State) : List (Action × Except Refusal (Step State Event)) :=
  (table.legalActions s).flatMap fun action =>
    let outcome := table.apply "" s action
    if outcome.toOption.any (table.round ·.state != table.round s) then
      walk.seeds.map fun seed => (action, table.apply seed s action)
    else [(action, outcome)]

/-- The probes for the state with this number, by index, each with its refusal if it gets one. -/
def Walk.refusals (number : Nat) (s : State) : List (Nat × Option Refusal) :=
  let other (turn : Nat) := walk.always + turn % (walk.probes.size - walk.always)
  (List.range walk.always ++ [other (2 * number), other (2 * number + 1)]).filterMap fun index =>
    walk.probes[index]?.map fun action =>
      (index, match table.apply "" s action with | .error code => some code | .ok _ => none)

/-- The sum of a digest for each fact about a state, but for its steps. The checker can then
remember the digest of each fact, since the same ones come up in many states. -/
def Walk.digest (number : Nat) (s : State) : UInt64 :=
  let ofFields (owner : Plain) (fields : Fields) := fieldsDigest owner.digest fields
  let ofView sum viewer := sum + ofFields (plain viewer) (table.view s viewer)
  let ofProbe sum | (index, code) => sum + (plain [plain index, plain code]).digest
  ofFields (.text "state") (table.fields s) + ofFields (.text "prospects") (table.prospects s)
  + table.viewers.foldl ofView 0 + (walk.refusals table number s).foldl ofProbe 0

/-- All that a state's digest stands for. -/
def Walk.details (number : Nat) (s : State) : Fields :=
  let tries := (walk.steps table s).map fun (_, outcome) =>
    Plain.object <| match outcome with
      | .ok step => ("state" ↦ Plain.object (table.fields step.state)) :: table.news step.events
      | .error code => ["refused" ↦ code]
  let probes := (walk.refusals table number s).map fun (_, code) => Plain.object ["refused" ↦ code]
  table.position s ++ ["steps" ↦ tries, "probes" ↦ probes]

/-- Walks, and says how far. With `digests` it says those on the way, and with `detail` it says
nothing but the details of the state with that number. -/
def Walk.run (digests : Bool) (detail : Option Nat) : IO Unit := do
  let mut found : Found State := {}
  for seed in walk.firstSeeds do
    found := (found.add (table.start seed)).2
  let mut known : Std.HashMap (Action × List Event) UInt64 := {}
  let mut transitions := 0
  let mut batch : Array Nat := #[]
  for number in [0:walk.limit] do
    if walk.limit < found.states.size then break
    let some s := found.states[number]? | break
    if detail = some number then return ← say (walk.details table number s)
    let mut digest := if digests then walk.digest table number s else 0
    for (action, outcome) in walk.steps table s do
      let .ok ⟨next, events⟩ := outcome | continue
      let (target, more) := found.add <|
        if table.round next = walk.repeats.1 then table.inRound walk.repeats.2 next else next
      found := more
      transitions := transitions + 1
      if digests then
        let fact ← match known[(action, events)]? with
          | some fact => pure fact
          | none =>
            let fact := (Plain.list [plain action, .object (table.news events)]).digest
            known := known.insert (action, events) fact
            pure fact
        digest := digest + fact * (2 * target + 1).toUInt64
    if digests then
      batch := batch.push digest.toNat
      if batch.size = 256 ∨ number + 1 = found.states.size then
        say ["digests" ↦ batch.toList]
        batch := #[]
  say ["states" ↦ found.states.size, "transitions" ↦ transitions]

end Driver
