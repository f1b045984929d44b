import Rules.Whistle
import Lemmas.Whistle

/-!
# What is proved of whistle

What stands before a theorem's colon is assumed, and what stands after it is proved. `g.Valid`
admits every valid variant with every valid set-up, and so every valid situation. All the terms are
defined in `Rules/`.
-/

namespace Whistle
variable {g h : Setup} {s t : State} {seat : Seat} {viewer : Viewer} {card : Nat}

/-! ## Actions -/

/-- The legal actions are exactly those that `apply` accepts. -/
theorem legal_iff_accepted (valid : g.Valid) (reachable : Reachable g s) (action : Action) :
    action ∈ legalActions g s ↔ ∃ step, apply g s action = .ok step :=
  (reachable.sound valid).legal_iff valid action

/-- The seats that can act are exactly those with a legal action. -/
theorem to_act_iff_legal (valid : g.Valid) (reachable : Reachable g s) :
    seat ∈ toAct g s ↔ ∃ action ∈ legalActions g s, action.player = seat :=
  (reachable.sound valid).mem_toAct seat

/-- Somebody can act until the game is over, and nobody after. -/
theorem somebody_can_act (valid : g.Valid) (reachable : Reachable g s) :
    legalActions g s = [] ↔ s.phase = .over :=
  (reachable.sound valid).legal_eq_nil

/-! ## The table -/

/-- Every state keeps every invariant. -/
theorem invariants_hold (valid : g.Valid) (reachable : Reachable g s) : Invariants g s :=
  reachable.invariants valid

/-- The situation of any state that is not over is valid and gives that state again, and the game
goes on from there as it would have. -/
theorem any_state_is_a_situation (valid : g.Valid) (reachable : Reachable g s)
    (going : s.phase ≠ .over) :
    (startFrom g s).Valid ∧ firstState (startFrom g s) = s ∧
    apply (startFrom g s) = apply g ∧ view (startFrom g s) = view g :=
  reachable.resumes valid going

/-- Apples are conserved: each one is with a seat or in a feed box. -/
theorem apples_are_conserved (valid : g.Valid) (reachable : Reachable g s) :
    s.apples.length = g.players ∧ s.boxes.length = g.variant.feedBoxes.length ∧
    s.apples.sum + s.boxes.sum = g.variant.allApples :=
  have ⟨seats, boxes, total, _⟩ := (reachable.sound valid).counted; ⟨seats, boxes, total⟩

/-- Each seat has a piglet on the ring, and a racing space holds one piglet at most. -/
theorem racing_space_holds_one (valid : g.Valid) (reachable : Reachable g s) :
    s.positions.length = g.players ∧ (∀ space ∈ s.positions, space < g.variant.track) ∧
    ∀ space, space ∉ g.variant.feedBoxes → (g.spares ++ s.positions).count space ≤ 1 :=
  have ⟨piglets, onRing, alone⟩ := (reachable.sound valid).placed; ⟨piglets, onRing, alone⟩

/-- A jump chain ends where the piglet may stay, and a higher limit on jumps changes no move. -/
theorem jump_chain_ends (valid : g.Valid) (reachable : Reachable g s)
    (plays : seat < g.players) (isCard : card ∈ g.variant.cards) :
    ¬ MustJump g (move g seat card s).state seat ∧
    ∀ limit, g.variant.track ≤ limit →
      (hop g seat card false s).andThen (jumps g seat (jumpLength g card) limit) =
        move g seat card s :=
  (reachable.sound valid).placed.move_ends valid plays isCard

/-- A card from the hand lies face down while a guess is due, and none at any other time. -/
theorem one_card_lies_face_down (valid : g.Valid) (reachable : Reachable g s) :
    if s.phase = .guess then ∃ card ∈ hand g s, s.laid = some card else s.laid = none :=
  (reachable.sound valid).laid

/-- On the standard board, and without a situation, no feed box is empty when it is needed: until it
has won, a piglet gets an apple at every visit. -/
theorem no_box_is_empty_when_needed (valid : g.Valid) (reachable : Reachable g s)
    (board : OnStandardBoard g.variant) (usual : g.situation = {}) (going : s.phase ≠ .over)
    (plays : seat < g.players) (isCard : card ∈ g.variant.cards) :
    (move g seat card s).state.applesOf seat =
      min g.variant.applesToWin (s.applesOf seat + boxVisits g (move g seat card s).events) :=
  (reachable.move_feeds valid board usual going plays isCard).2

/-- Seven apples a box would do. Six are not valid, as four players can then empty both boxes
with nobody winning. -/
theorem seven_apples_would_do :
    { Variant.standard with applesPerBox := 7 }.Valid ∧
    ¬ { Variant.standard with applesPerBox := 6 }.Valid ∧
    ∃ s, Reachable (setUp { Variant.standard with applesPerBox := 6 } 4) s ∧
      s.phase = .lay ∧ s.boxes = [0, 0] :=
  ⟨by decide, by decide, six_apples_run_out⟩

/-! ## The end -/

/-- There is one winner, exactly when the game is over: the only seat with enough apples. -/
theorem one_winner_when_over (valid : g.Valid) (reachable : Reachable g s) :
    if s.phase = .over then
      ∃ winner, result g s = some { winners := [winner], scores := s.apples } ∧
        s.applesOf winner = g.variant.applesToWin ∧
        ∀ seat, seat ≠ winner → s.applesOf seat < g.variant.applesToWin
    else result g s = none ∧ ∀ seat, s.applesOf seat < g.variant.applesToWin :=
  (reachable.sound valid).one_winner

/-- Every game ends, however it is played: it has at most 3 × apples × players × spaces actions. -/
theorem every_game_ends (valid : g.Valid) {actions : List Action}
    (played : play g (firstState g) actions = .ok s) :
    actions.length ≤ 3 * (g.variant.allApples * (g.players * g.variant.track)) :=
  game_length_le valid played

/-- From every state, some actions end the game. -/
theorem game_can_be_finished (valid : g.Valid) (reachable : Reachable g s) :
    ∃ actions last, play g s actions = .ok last ∧ last.phase = .over :=
  reachable.can_finish valid

/-! ## Secrets

These compare two games. One has the set-up `g` and the state `s`. The other has `h` and `t`, so it
may have begun in another situation, as with another card laid.
-/

/-- A view hides what the viewer may not know, and nothing else. -/
theorem view_hides_exactly_the_secrets (same : Setup.Alike g h) :
    view g s viewer = view h t viewer ↔ Alike viewer s t :=
  same.same_rules.2.1 ▸ view_eq_iff_alike

/-- Who can act, the legal actions and the refusals give no secret away. -/
theorem choices_keep_secrets (same : Setup.Alike g h) (alike : Alike viewer s t) :
    toAct g s = toAct h t ∧ legalActions g s = legalActions h t ∧
    ∀ action reason, apply g s action = .error reason ↔ apply h t action = .error reason := by
  simpa only [same.same_rules] using alike.same_choices (g := g)

/-- Redacted events give no secret away, but for the card that a guess turns face up, and the viewer
can know no more afterwards. So whichever card is laid, everybody else is told the same. -/
theorem events_keep_secrets {a b : Action} {one other : Step State Event} (valid : g.Valid)
    (reachable : Reachable g s) (validToo : h.Valid) (reachableToo : Reachable h t)
    (same : Setup.Alike g h) (alike : Alike viewer s t)
    (actions : LookAlike viewer a b) (shown : turnedFaceUp s a = turnedFaceUp t b)
    (inOne : apply g s a = .ok one) (inOther : apply h t b = .ok other) :
    redact one.events viewer = redact other.events viewer ∧ Alike viewer one.state other.state :=
  alike.same_events (reachable.sound valid) (reachableToo.sound validToo) actions shown inOne
    (same.same_rules.1 ▸ inOther)

/-! ## The assumptions can be met -/

/-- The three built-in variants are valid, and two of them have the standard board. -/
theorem builtins_are_valid :
    Variant.standard.Valid ∧ Variant.strict.Valid ∧ Variant.quick.Valid ∧
    OnStandardBoard .standard ∧ OnStandardBoard .strict := by
  decide

/-- A variant with all three house rules can be valid. -/
theorem house_rules_are_valid :
    { Variant.standard with
      headStart := [2, 0, 1], sparePiglets := false, jump := .nextSpace }.Valid := by
  decide

/-- A situation can be valid though no play leads to it: here a feed box is empty, while the other
is full. -/
theorem situations_are_valid : Setup.Valid { setUp .standard 4 with situation := {
    apples := some [2, 2, 2, 2], boxes := some [0, 8], laid := some 5 } } := by
  decide

/-- For every valid variant and number of players, the default options give a valid set-up. -/
theorem default_setup_is_valid {v : Variant} {players : Nat} (valid : v.Valid)
    (seats : Between 2 v.piglets players) : (setUp v players).Valid :=
  setUp_valid valid seats

/-- The secret is a real one: any card of the hand could be the one that lies face down, in the
same game or, if the card came with the situation, in one whose situation has that card. -/
theorem any_card_could_be_laid (valid : g.Valid) (reachable : Reachable g s)
    (due : s.phase = .guess) (held : card ∈ hand g s) :
    Reachable g { s with laid := some card } ∨
      s = firstState g ∧ (startFrom g { s with laid := some card }).Valid :=
  reachable.any_card valid due held

end Whistle
