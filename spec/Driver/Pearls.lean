import Driver.Pearls.Forms
import Driver.Session
import Driver.Shuffle
import Rules.Pearls.Builtins
import Rules.Pearls.View

/-! # pearls: the rules, put on the table -/

namespace Driver.Pearls
open _root_.Pearls

def builtins : List Plain :=
  [plainVariant "pearls" .standard, plainVariant "pearls-gentle" .gentle,
    plainVariant "pearls-jokers" .jokers, plainVariant "pearls-turns" .turns]

def table (name : String) (g : Setup) : Table State Action Event where
  players := g.players
  variant := plainVariant name g.variant
  options := optionFields g
  start seed := firstState g (seededShuffle seed)
  apply seed := apply g (seededShuffle seed)
  legalActions := legalActions g
  toAct := toAct g
  result := result g
  view s viewer := viewFields (view g s viewer)
  redact := redact
  fields := stateFields
  readAction := readAction
  round := State.round
  inRound round s := { s with round }

def newGame (request : NewGame) : IO Session := do
  let some given := (readVariant request.variant).toOption.filter (·.Accepted)
    | refuse "variant"
  let v := given.tidy
  let g := request.players >>= (readSetup v · request.options)
  let some g := (Setup.tidy <$> g).toOption.filter (·.ValidWith (seededShuffle request.seed))
    | refuse "setup"
  (table request.name g).begin request.seed

end Driver.Pearls
