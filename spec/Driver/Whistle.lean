import Driver.Session
import Driver.Whistle.Forms
import Rules.Whistle.View

/-! # whistle: the rules, put on the table -/

namespace Driver.Whistle
open _root_.Whistle

def builtins : List Plain :=
  [plainVariant "whistle" .standard, plainVariant "whistle-quick" .quick,
    plainVariant "whistle-strict" .strict]

def table (name : String) (g : Setup) : Table State Action Event where
  players := g.players
  variant := plainVariant name g.variant
  options := optionFields g
  start _ := firstState g
  apply _ := apply g
  legalActions := legalActions g
  toAct := toAct g
  result := result g
  view s viewer := viewFields (view g s viewer)
  redact := redact
  fields := stateFields
  readAction := readAction

def newGame (request : NewGame) : IO Session := do
  let some given := (readVariant request.variant).toOption.filter (·.Accepted)
    | refuse "variant"
  let v := given.tidy
  let g : Read Setup := do return setUp v (← request.players) (← readOptions request.options)
  let some g := g.toOption.filter (·.Valid) | refuse "setup"
  (table request.name g).begin request.seed

end Driver.Whistle
