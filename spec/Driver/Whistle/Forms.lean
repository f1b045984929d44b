import Driver.Plain
import Rules.Whistle.Types

/-! # whistle: the plain forms -/

namespace Driver.Whistle
open Lean (Json)
open _root_.Whistle

instance : ToPlain Jump where
  plain
    | .sameLength => .text "same_length"
    | .nextSpace => .text "next_space"

instance : ToPlain Phase where
  plain
    | .lay => .text "lay"
    | .guess => .text "guess"
    | .decide => .text "decide"
    | .over => .text "over"

instance : ToPlain Action where
  plain
    | .lay player card => action "lay" player ["card" ↦ card]
    | .guess player number => action "guess" player ["number" ↦ number]
    | .whistle player => action "whistle" player
    | .endTurn player => action "end_turn" player

instance : ToPlain Event where
  plain
    | .cardLaid player card => event "card_laid" ["player" ↦ player, "card" ↦ card]
    | .guessed player number card correct =>
      event "guessed" ["player" ↦ player, "number" ↦ number, "card" ↦ card, "correct" ↦ correct]
    | .moved player start landing jump =>
      event "moved" ["player" ↦ player, "start" ↦ start, "end" ↦ landing, "jump" ↦ jump]
    | .appleTaken player space => event "apple_taken" ["player" ↦ player, "space" ↦ space]
    | .whistled player => event "whistled" ["player" ↦ player]
    | .turnStarted player => event "turn_started" ["player" ↦ player]
    | .gameOver result => event "game_over" (resultFields result)

def plainVariant (name : String) (v : Variant) : Plain :=
  .object <| ["game" ↦ "whistle", "name" ↦ name, "track" ↦ v.track, "feed_boxes" ↦ v.feedBoxes,
    "piglets" ↦ v.piglets, "apples_per_box" ↦ v.applesPerBox, "apples_to_win" ↦ v.applesToWin,
    "cards" ↦ v.cards, "guess_revealed" ↦ v.guessRevealed, "max_cards_per_turn" ↦ v.maxCardsPerTurn]
    ++ unlessDefault "head_start" v.headStart [] ++ unlessDefault "jump" v.jump .sameLength
    ++ unlessDefault "spare_piglets" v.sparePiglets true

instance : ToPlain Situation where
  plain s := given ["phase" ↦ s.phase, "active" ↦ s.active, "positions" ↦ s.positions,
    "apples" ↦ s.apples, "boxes" ↦ s.boxes, "revealed" ↦ s.revealed, "laid" ↦ s.laid]

def optionFields (g : Setup) : Fields :=
  ["first_player" ↦ g.firstPlayer, "starts" ↦ g.starts, "spares" ↦ g.spares]
  ++ unlessDefault "situation" g.situation {}

def stateFields (s : State) : Fields :=
  ["phase" ↦ s.phase, "active" ↦ s.active, "positions" ↦ s.positions, "apples" ↦ s.apples,
    "boxes" ↦ s.boxes, "revealed" ↦ s.revealed, "laid" ↦ s.laid]

def viewFields (v : View) : Fields :=
  ["game" ↦ "whistle", "viewer" ↦ v.viewer, "players" ↦ v.players, "phase" ↦ v.phase,
    "legal_actions" ↦ v.legalActions, "result" ↦ v.result, "active" ↦ v.active,
    "positions" ↦ v.positions, "apples" ↦ v.apples, "spares" ↦ v.spares, "boxes" ↦ v.boxes,
    "revealed" ↦ v.revealed, "laid" ↦ v.laid]

def readVariant (data : Json) : Read Variant :=
  return {
    track := ← field data "track"
    feedBoxes := ← field data "feed_boxes"
    piglets := ← field data "piglets"
    applesPerBox := ← field data "apples_per_box"
    applesToWin := ← field data "apples_to_win"
    cards := ← field data "cards"
    guessRevealed := ← field data "guess_revealed"
    maxCardsPerTurn := ← field data "max_cards_per_turn"
    headStart := ← fieldOr data "head_start" []
    sparePiglets := ← fieldOr data "spare_piglets" true
    jump := ← oneOf [.sameLength, .nextSpace] (← fieldOr data "jump" "same_length") }

def readSituation (data : Json) : Read Situation :=
  return {
    phase := ← Option.mapM (oneOf [.lay, .guess, .decide, .over]) (← field data "phase")
    active := ← field data "active"
    positions := ← field data "positions"
    apples := ← field data "apples"
    boxes := ← field data "boxes"
    revealed := ← field data "revealed"
    laid := ← field data "laid" }

def readOptions (data : Json) : Read Options :=
  return {
    firstPlayer := ← field data "first_player"
    starts := ← field data "starts"
    spares := ← field data "spares"
    situation := ← readSituation (data.getObjValD "situation") }

def readAction (data : Json) : Read (Option Action) := do
  let player ← argument data "player"
  match ← field data "action" with
  | "lay" => return some (.lay player (← argument data "card"))
  | "guess" => return some (.guess player (← argument data "number"))
  | "whistle" => return some (.whistle player)
  | "end_turn" => return some (.endTurn player)
  | _ => return none

end Driver.Whistle
