import Rules.Pearls
import Lemmas.Pearls

/-!
# What is proved of pearls

What stands before a theorem's colon is assumed, and what stands after it is proved. `g.ValidWith`
admits every valid variant with every valid set-up: house rules, given deals and situations are
included. `a.Perm b` says that two lists have the same items, in any order. All the other terms are
defined in `Rules/`.
-/

namespace Pearls
variable {g h : Setup} {shuffle other : Shuffle} {s t : State} {seat : Seat} {viewer : Viewer}

/-! ## Actions -/

/-- The legal actions are exactly those that `apply` accepts. -/
theorem legal_iff_accepted (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (action : Action) :
    action ∈ legalActions g s ↔ ∃ step, apply g shuffle s action = .ok step :=
  (reachable.sound valid fair).legal_iff

/-- The seats that can act are exactly those with a legal action. -/
theorem to_act_iff_legal (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) :
    seat ∈ toAct g s ↔ ∃ action ∈ legalActions g s, action.player = seat :=
  (reachable.sound valid fair).toAct_iff valid.1

/-- Somebody can act until the game is over, and nobody after. -/
theorem somebody_can_act (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) : legalActions g s = [] ↔ s.phase = .over :=
  (reachable.sound valid fair).legal_eq_nil (reachable.live valid fair) valid.1

/-- No claim is accepted between rounds. -/
theorem no_claim_between_rounds (between : s.phase = .tidy) (player slot : Nat) :
    apply g shuffle s (.claim player slot) =
      .error (if player < g.players then .wrongPhase else .noSuchPlayer) :=
  claim_refused between player slot

/-- Once a claim or a stall has stopped a search, no other begins until every player has said that
they are ready. -/
theorem round_waits_for_everybody {last : Action} {step : Step State Event} {actions : List Action}
    (before : s.phase = .search) (accepted : apply g shuffle s last = .ok step)
    (stopped : step.state.phase ≠ .search)
    (played : play g shuffle step.state actions = .ok t) (searching : t.phase = .search) :
    ∀ seat ∈ g.seats, ∃ keep, .ready seat keep ∈ actions :=
  fun _ seated =>
    ((move_of_apply accepted).waitsFor_of_stop before stopped seated).play played searching

/-! ## The table -/

/-- Every state keeps every invariant. -/
theorem invariants_hold (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) : Invariants g s :=
  reachable.invariants valid fair

/-- The situation of any state that is not over is valid and gives that state again, and the game
goes on from there as it would have. -/
theorem any_state_is_a_situation (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (going : s.phase ≠ .over) :
    (startFrom g s).ValidWith shuffle ∧ firstState (startFrom g s) shuffle = s ∧
    apply (startFrom g s) shuffle = apply g shuffle ∧ view (startFrom g s) = view g :=
  reachable.resumes valid fair going

/-- Tiles are conserved: the heap, the hands and the troughs have just the variant's tiles. -/
theorem tiles_are_conserved (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) : s.allTiles.Perm g.variant.allTiles :=
  (reachable.sound valid fair).tiles

/-- Cards are conserved: the slots, the draw pile and the stacks have just the cards that the game
began with, and those are the right number of the variant's cards. -/
theorem cards_are_conserved (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) :
    s.allCards.Perm (firstState g shuffle).allCards ∧ s.allCards.length = g.cardsInPlay ∧
    Within s.allCards g.variant.allCards :=
  ⟨(reachable.sound valid fair).cards, (reachable.sound valid fair).cardsConserved⟩

/-- A hand holds one tile. That tile is not also in the heap or in another hand, and whoever holds
it cannot dig. -/
theorem hand_holds_one_tile {spot : Nat} (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (holds : s.held[seat]? = some (some spot)) :
    (∃ tile, s.hand seat = some { spot, tile }) ∧ s.lyingOn spot = none ∧
    (∀ another, s.held[another]? = some (some spot) → another = seat) ∧
    ∀ next step, apply g shuffle s (.dig seat next) ≠ .ok step :=
  (reachable.sound valid fair).hand holds

/-- Outside a search, every hand is empty. -/
theorem hands_are_empty_after_search (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (stopped : s.phase ≠ .search) :
    s.held = List.replicate g.players none :=
  ((reachable.sound valid fair).idle stopped).1

/-- A trough holds no mud. -/
theorem trough_holds_no_mud (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) : ∀ trough ∈ s.troughs, mud ∉ trough :=
  (reachable.sound valid fair).no_mud

/-- The display is full until the end. -/
theorem display_is_full (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (going : s.phase ≠ .over) :
    s.display.length = g.variant.display ∧ none ∉ s.display :=
  (reachable.sound valid fair).display going

/-! ## The end -/

/-- No search is hopeless: a pearl is left to find, or somebody's trough pays for a card on show. -/
theorem no_search_is_hopeless (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (searching : s.phase = .search) :
    pearlLeft s ∨ claimable g s :=
  (reachable.live valid fair).hopeful searching

/-- From every state, some actions end the game. -/
theorem game_can_be_finished (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) :
    ∃ actions last, play g shuffle s actions = .ok last ∧ last.phase = .over :=
  reachable.ends valid fair

/-- There are winners exactly when the game is over, and nobody has a higher score than they do. -/
theorem winners_when_over (valid : g.Valid) :
    if s.phase = .over then
      ∃ outcome, result g s = some outcome ∧ outcome.winners ≠ [] ∧
        ∀ winner ∈ outcome.winners,
          winner ∈ g.seats ∧ ∀ seat ∈ g.seats, score g s seat ≤ score g s winner
    else result g s = none :=
  result_cases valid

/-! ## Secrets

These compare two games. One has the set-up `g`, the shuffle `shuffle` and the state `s`. The other
has `h`, `other` and `t`, so its given deal, its situation with the cards that it names, and all its
shuffles, past and to come, may differ too.
-/

/-- A view gives no secret away. -/
theorem view_keeps_secrets (same : Setup.Alike g h) (alike : Alike viewer s t) :
    view h t viewer = view g s viewer :=
  alike.view same

/-- A view hides nothing but the secrets. -/
theorem view_hides_only_secrets (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (validToo : h.ValidWith other) (fairToo : other.Permutes)
    (reachableToo : Reachable h other t) (same : Setup.Alike g h)
    (views : view h t viewer = view g s viewer) : Alike viewer s t :=
  alike_of_view (reachable.sound valid fair) (reachableToo.sound validToo fairToo) same views

/-- Who can act, the legal actions and the refusals give no secret away. -/
theorem choices_keep_secrets (same : Setup.Alike g h) (alike : Alike viewer s t) :
    toAct h t = toAct g s ∧ legalActions h t = legalActions g s ∧
    ∀ action reason,
      apply h other t action = .error reason ↔ apply g shuffle s action = .error reason :=
  alike.same_choices same

/-- Redacted events give no secret away, but for what the action turns face up, and the viewer can
know no more afterwards. The two games must have the same tiles, wherever they lie. -/
theorem events_keep_secrets {action : Action} {one two : Step State Event}
    (valid : g.ValidWith shuffle) (fair : shuffle.Permutes)
    (reachable : Reachable g shuffle s) (fairToo : other.Permutes)
    (same : Setup.Alike g h) (alike : Alike viewer s t) (tiles : t.allTiles.Perm s.allTiles)
    (shown : turnedFaceUp h t action = turnedFaceUp g s action)
    (inOne : apply g shuffle s action = .ok one) (inTwo : apply h other t action = .ok two) :
    redact two.events viewer = redact one.events viewer ∧ Alike viewer one.state two.state :=
  alike.same_events same ⟨reachable.sound valid fair, fair, fairToo, tiles, shown⟩ inOne inTwo

/-- A stall does tell everybody that only mud lies face down, which is why the two games must have
the same tiles. It is no secret, since players can work it out from the troughs. -/
theorem stall_tells_what_is_left :
    ∃ (g : Setup) (shuffle : Shuffle) (s t : State) (one two : Step State Event),
      g.ValidWith shuffle ∧ shuffle.Permutes ∧ Reachable g shuffle s ∧ Alike none s t ∧
      apply g shuffle s (.stow 1) = .ok one ∧ apply g shuffle t (.stow 1) = .ok two ∧
      .stalled ∈ one.events ∧ .stalled ∉ two.events :=
  stall_tells

/-! ## The assumptions can be met -/

/-- The four built-in variants are valid, for two, three and four players. -/
theorem builtins_are_valid : ∀ variant ∈ [Variant.standard, .gentle, .jokers, .turns],
    ∀ players ∈ [2, 3, 4], Setup.ValidWith { variant, players } shuffle :=
  builtins_valid

/-- A set-up with all the house rules and a given deal can be valid. -/
theorem house_rules_are_valid : Setup.ValidWith (shuffle := shuffle) {
    variant := { Variant.turns with headStart := [0, 2], tieBreak := .mostCards }, players := 3
    firstCards := [⟨["blue", "red", "red"], 1⟩], firstTiles := [[["red"], mud], [["white"]]] } :=
  house_valid

/-- The secrets are real ones: two shuffles can begin the standard game with different heaps and
draw piles that a player cannot tell apart. -/
theorem secrets_can_differ : ∃ shuffle other : Shuffle, shuffle.Permutes ∧ other.Permutes ∧
    let s := firstState { variant := .standard, players := 2 } shuffle
    let t := firstState { variant := .standard, players := 2 } other
    Alike (some 0) s t ∧ s.heap ≠ t.heap ∧ s.drawPile ≠ t.drawPile :=
  secrets_differ

/-- Situations can be valid, and the cards that they name are real secrets: two of them can differ
in a covered card and in the draw pile, and yet give a player the same view. -/
theorem named_cards_can_differ : ∃ (g h : Setup) (shuffle : Shuffle),
    g.ValidWith shuffle ∧ h.ValidWith shuffle ∧ shuffle.Permutes ∧ Setup.Alike g h ∧
    let s := firstState g shuffle
    let t := firstState h shuffle
    view g s (some 0) = view h t (some 0) ∧ s.piles ≠ t.piles ∧ s.drawPile ≠ t.drawPile :=
  named_differ

end Pearls
