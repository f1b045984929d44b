import Lean.Data.Json
import Rules.Common

/-!
# Plain data

The library's plain forms, and their digests. Lean's own `Json` reads and prints them, but it keeps
an object as a search tree, and a walk makes tens of millions of objects.
-/

namespace Driver
open Lean (Json)

inductive Plain where
  | null
  | bool (value : Bool)
  | number (value : Nat)
  | text (value : String)
  | list (items : List Plain)
  | object (fields : List (String × Plain))
  deriving Inhabited

abbrev Fields := List (String × Plain)

partial def Plain.json : Plain → Json
  | .null => .null
  | .bool value => value
  | .number value => value
  | .text value => value
  | .list items => .arr (items.map json).toArray
  | .object fields => .mkObj (fields.map fun (key, value) => (key, value.json))

/-- Adds a number to a digest, and stirs it as SplitMix64 does. -/
def mix (digest number : UInt64) : UInt64 :=
  let z := digest * 0x9E3779B97F4A7C15 + number
  let z := (z ^^^ z >>> 30) * 0xBF58476D1CE4E5B9
  let z := (z ^^^ z >>> 27) * 0x94D049BB133111EB
  z ^^^ z >>> 31

def textDigest (text : String) : UInt64 :=
  mix 4 (text.foldl (fun sum char => sum * 0x100000001B3 + char.toNat.toUInt64) 1)

mutual
/-- 64 bits that stand for the data. `checker/digests.py` computes the same. -/
partial def Plain.digest : Plain → UInt64
  | .null => mix 1 0
  | .bool value => mix 2 value.toUInt64
  | .number value => mix 3 value.toUInt64
  | .text value => textDigest value
  | .list items => items.foldl (mix · ·.digest) 5
  | .object fields => mix 6 (fieldsDigest 0 fields)

/-- A sum, so that the order of the fields does not matter. -/
partial def fieldsDigest (salt : UInt64) (fields : Fields) : UInt64 :=
  fields.foldl (fun sum (key, value) => sum + mix (salt + textDigest key) value.digest) 0
end

class ToPlain (α : Type) where
  plain : α → Plain

export ToPlain (plain)

variable {α : Type}

instance : ToPlain Plain := ⟨id⟩
instance : ToPlain Bool := ⟨.bool⟩
instance : ToPlain Nat := ⟨.number⟩
instance : ToPlain String := ⟨.text⟩
instance [ToPlain α] : ToPlain (List α) := ⟨fun items => .list (items.map plain)⟩
instance [ToPlain α] : ToPlain (Option α) := ⟨fun value => (value.map plain).getD .null⟩

/-- `"key" ↦ value` is a field of an object. -/
scoped notation:20 key:21 " ↦ " value:21 => (key, plain value)

/-- A key that was added after the first release is left out while it has its default. -/
def unlessDefault [ToPlain α] [BEq α] (key : String) (value default : α) : Fields :=
  if value == default then [] else [key ↦ value]

/-- An object with those of the fields that are not null. -/
def given (fields : Fields) : Plain :=
  .object (fields.filter fun (_, value) => !value matches .null)

def action (kind : String) (player : Seat) (fields : Fields := []) : Plain :=
  .object (("action" ↦ kind) :: ("player" ↦ player) :: fields)

def event (kind : String) (fields : Fields := []) : Plain :=
  .object (("event" ↦ kind) :: fields)

def resultFields (result : Result) : Fields :=
  ["winners" ↦ result.winners, "scores" ↦ result.scores]

instance : ToPlain Result := ⟨fun result => .object (resultFields result)⟩

instance : ToPlain Refusal where
  plain
    | .gameOver => .text "game_over"
    | .noSuchPlayer => .text "no_such_player"
    | .wrongPhase => .text "wrong_phase"
    | .notYourTurn => .text "not_your_turn"
    | .notInHand => .text "not_in_hand"
    | .badGuess => .text "bad_guess"
    | .handFull => .text "hand_full"
    | .noTile => .text "no_tile"
    | .handEmpty => .text "hand_empty"
    | .noPearls => .text "no_pearls"
    | .noSuchSlot => .text "no_such_slot"
    | .alreadyReady => .text "already_ready"
    | .cannotKeep => .text "cannot_keep"

/-! ## Reading -/

abbrev Read := Except String

def field [Lean.FromJson α] (data : Json) (key : String) : Read α :=
  (data.getObjValAs? α key).mapError (s!"{key}: {·}")

/-- A field that may be left out. -/
def fieldOr [Lean.FromJson α] (data : Json) (key : String) (default : α) : Read α :=
  (·.getD default) <$> field (α := Option α) data key

/-- The choice whose plain form is this word. -/
def oneOf [ToPlain α] (choices : List α) (word : String) : Read α :=
  match choices.find? fun choice => (plain choice).json == .str word with
  | some choice => .ok choice
  | none => .error s!"{word} is not one of the choices"

/-- The rules count from 0. So a negative number in an action becomes one that is just as wrong:
too large for any seat, card or spot. -/
def natural (number : Int) : Nat :=
  if number < 0 then 2 ^ 32 else number.toNat

def argument (data : Json) (key : String) : Read Nat :=
  natural <$> field data key

end Driver
