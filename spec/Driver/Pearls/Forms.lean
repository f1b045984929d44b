import Driver.Plain
import Rules.Pearls.Types

/-! # pearls: the plain forms -/

namespace Driver.Pearls
open Lean (Json)
open _root_.Pearls

instance : ToPlain Keep where
  plain
    | .one => .text "one"
    | .all => .text "all"
    | .none => .text "none"

instance : ToPlain TieBreak where
  plain
    | .shared => .text "shared"
    | .mostCards => .text "most_cards"

instance : ToPlain Phase where
  plain
    | .search => .text "search"
    | .tidy => .text "tidy"
    | .over => .text "over"

instance : ToPlain Card := ⟨fun card => .object ["pearls" ↦ card.pearls, "points" ↦ card.points]⟩
instance : ToPlain Hand := ⟨fun hand => .object ["spot" ↦ hand.spot, "tile" ↦ hand.tile]⟩

instance : ToPlain TileEntry where
  plain entry := .object (["pearls" ↦ entry.pearls] ++ unlessDefault "count" entry.count 1)

instance : ToPlain CardEntry where
  plain entry := .object <|
    ["pearls" ↦ entry.pearls, "points" ↦ entry.points] ++ unlessDefault "count" entry.count 1

instance : ToPlain Action where
  plain
    | .dig player spot => action "dig" player ["spot" ↦ spot]
    | .stow player => action "stow" player
    | .putBack player => action "put_back" player
    | .claim player slot => action "claim" player ["slot" ↦ slot]
    | .ready player keep => action "ready" player ["keep" ↦ keep]

instance : ToPlain Event where
  plain
    | .tileDug player spot tile =>
      event "tile_dug" ["player" ↦ player, "spot" ↦ spot, "tile" ↦ tile]
    | .tileStowed player tile => event "tile_stowed" ["player" ↦ player, "tile" ↦ tile]
    | .tilePutBack player spot => event "tile_put_back" ["player" ↦ player, "spot" ↦ spot]
    | .stalled => event "stalled"
    | .claimed player slot correct =>
      event "claimed" ["player" ↦ player, "slot" ↦ slot, "correct" ↦ correct]
    | .cardsWon player slot cards =>
      event "cards_won" ["player" ↦ player, "slot" ↦ slot, "cards" ↦ cards]
    | .cardForfeited player slot card =>
      event "card_forfeited" ["player" ↦ player, "slot" ↦ slot, "card" ↦ card]
    | .cardDealt slot card => event "card_dealt" ["slot" ↦ slot, "card" ↦ card]
    | .readied player kept => event "readied" ["player" ↦ player, "kept" ↦ kept]
    | .roundStarted round tiles => event "round_started" ["round" ↦ round, "tiles" ↦ tiles]
    | .gameOver result => event "game_over" (resultFields result)

def plainVariant (name : String) (v : Variant) : Plain :=
  let inPlay := v.cardsInPlay.map fun (players, cards) => toString players ↦ cards
  .object <| ["game" ↦ "pearls", "name" ↦ name, "display" ↦ v.display, "keep" ↦ v.keep,
    "penalty" ↦ v.penalty, "joker" ↦ v.joker, ("cards_in_play", .object inPlay),
    "colors" ↦ v.colors, "tiles" ↦ v.tiles, "cards" ↦ v.cards]
    ++ unlessDefault "head_start" v.headStart [] ++ unlessDefault "tie_break" v.tieBreak .shared
    ++ unlessDefault "take_turns" v.takeTurns false

instance : ToPlain Situation where
  plain s := given ["phase" ↦ s.phase, "round" ↦ s.round, "heap" ↦ s.heap, "held" ↦ s.held,
    "troughs" ↦ s.troughs, "piles" ↦ s.piles, "draw_pile" ↦ s.drawPile, "stacks" ↦ s.stacks,
    "waiting" ↦ s.waiting, "may_keep" ↦ s.mayKeep, "active" ↦ s.active]

def optionFields (g : Setup) : Fields :=
  unlessDefault "first_cards" g.firstCards [] ++ unlessDefault "first_tiles" g.firstTiles []
  ++ unlessDefault "situation" g.situation {}

def stateFields (s : State) : Fields :=
  ["phase" ↦ s.phase, "round" ↦ s.round, "heap" ↦ s.heap, "held" ↦ s.held, "troughs" ↦ s.troughs,
    "piles" ↦ s.piles, "draw_pile" ↦ s.drawPile, "stacks" ↦ s.stacks, "waiting" ↦ s.waiting,
    "may_keep" ↦ s.mayKeep] ++ unlessDefault "active" s.active none

def viewFields (v : View) : Fields :=
  ["game" ↦ "pearls", "viewer" ↦ v.viewer, "players" ↦ v.players, "phase" ↦ v.phase,
    "legal_actions" ↦ v.legalActions, "result" ↦ v.result, "round" ↦ v.round, "heap" ↦ v.heap,
    "hands" ↦ v.hands, "troughs" ↦ v.troughs, "top_cards" ↦ v.topCards,
    "stack_sizes" ↦ v.stackSizes, "display" ↦ v.display, "beneath" ↦ v.beneath,
    "draw_pile" ↦ v.drawPile, "own_stack" ↦ v.ownStack, "waiting" ↦ v.waiting,
    "may_keep" ↦ v.mayKeep] ++ unlessDefault "active" v.active none

instance : Lean.FromJson Card where
  fromJson? data := return ⟨← field data "pearls", ← field data "points"⟩

instance : Lean.FromJson TileEntry where
  fromJson? data := return ⟨← field data "pearls", ← fieldOr data "count" 1⟩

instance : Lean.FromJson CardEntry where
  fromJson? data := return ⟨← field data "pearls", ← field data "points", ← fieldOr data "count" 1⟩

def readCardsInPlay (data : Json) : Read (List (Nat × Nat)) := do
  (← data.getObj?).toList.mapM fun (players, cards) => do
    let some players := players.toNat? | throw s!"{players} is not a number of players"
    return (players, ← cards.getNat?)

def readVariant (data : Json) : Read Variant :=
  return {
    display := ← field data "display"
    keep := ← oneOf [.one, .all, .none] (← field data "keep")
    penalty := ← field data "penalty"
    joker := ← field data "joker"
    cardsInPlay := ← readCardsInPlay (← field data "cards_in_play")
    colors := ← field data "colors"
    tiles := ← field data "tiles"
    cards := ← field data "cards"
    headStart := ← fieldOr data "head_start" []
    tieBreak := ← oneOf [.shared, .mostCards] (← fieldOr data "tie_break" "shared")
    takeTurns := ← fieldOr data "take_turns" false }

def readSituation (data : Json) : Read Situation :=
  return {
    phase := ← Option.mapM (oneOf [.search, .tidy, .over]) (← field data "phase")
    round := ← field data "round"
    heap := ← field data "heap"
    held := ← field data "held"
    troughs := ← field data "troughs"
    piles := ← field data "piles"
    drawPile := ← field data "draw_pile"
    stacks := ← field data "stacks"
    waiting := ← field data "waiting"
    mayKeep := ← field data "may_keep"
    active := ← field data "active" }

def readSetup (variant : Variant) (players : Nat) (options : Json) : Read Setup :=
  return {
    variant, players
    firstCards := ← fieldOr options "first_cards" []
    firstTiles := ← fieldOr options "first_tiles" []
    situation := ← readSituation (options.getObjValD "situation") }

def readAction (data : Json) : Read (Option Action) := do
  let player ← argument data "player"
  match ← field data "action" with
  | "dig" => return some (.dig player (← argument data "spot"))
  | "stow" => return some (.stow player)
  | "put_back" => return some (.putBack player)
  | "claim" => return some (.claim player (← argument data "slot"))
  | "ready" => return some (.ready player ((← field (α := Option Int) data "keep").map natural))
  | _ => return none

end Driver.Pearls
