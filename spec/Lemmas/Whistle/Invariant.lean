import Lemmas.Whistle.Apples
import Lemmas.Whistle.Apply
import Lemmas.Whistle.Piglets

/-! What holds in every reachable state, and what follows from it for actions and results. -/

namespace Whistle
variable {g : Setup} {s t : State}

/-- What holds in every reachable state. -/
structure Sound (g : Setup) (s : State) : Prop where
  placed : Placed g s.positions
  counted : Counted g s.apples s.boxes
  active : s.active < g.players
  unspent : ¬ TurnIsSpent g s
  laid : if s.phase = .guess then ∃ card ∈ hand g s, s.laid = some card else s.laid = none
  racing : s.phase ≠ .over → ∀ seat, ¬ HasWon g s seat
  won : s.phase = .over → ∃ winner, winner < g.players ∧ ∀ seat, HasWon g s seat ↔ seat = winner

theorem unspent_of_all_cards (valid : g.Valid) (gathered : s.revealed = []) :
    ¬ TurnIsSpent g s := by
  have ⟨card, there⟩ := List.exists_mem_of_length_pos (Nat.lt_of_succ_lt valid.cards.1.1)
  rintro (empty | ⟨limit, given, reached⟩)
  · exact List.ne_nil_of_mem (mem_hand.2 ⟨there, by simp [gathered]⟩) empty
  · obtain rfl : limit = 0 := by simpa [gathered] using reached
    exact valid.cards.2.2.2 given

theorem unspent_iff : ¬ TurnIsSpent g s ↔ (∃ card ∈ g.variant.cards, card ∉ s.revealed) ∧
    ∀ limit ∈ g.variant.maxCardsPerTurn, s.revealed.length < limit := by
  simp [TurnIsSpent, hand]

theorem Invariants.sound (kept : Invariants g s) (valid : g.Valid) (going : s.phase ≠ .over) :
    Sound g s := by
  obtain ⟨⟨active, piglets, seats, boxes⟩, ⟨capped, -, total⟩, onRing, alone, winners, faceUp, laid,
    -⟩ := kept
  have short (seat) : s.applesOf seat < g.variant.applesToWin := by
    by_cases plays : seat < s.apples.length
    · rw [OneWinner, if_neg going, List.countP_eq_zero] at winners
      exact Nat.lt_of_le_of_ne (capped _ (getD_mem plays))
        (by simpa using winners seat (List.mem_range.2 (seats ▸ plays)))
    · simpa [State.applesOf, plays] using valid.goal_pos
  refine ⟨⟨piglets, onRing, fun space racing => ?_⟩,
    ⟨seats, boxes, total, fun seat => Nat.le_of_lt (short seat)⟩, active, unspent_iff.2 faceUp.2,
    by simpa only [mem_hand, and_assoc] using laid, fun _ seat => Nat.not_le.2 (short seat),
    (absurd · going)⟩
  by_cases taken : space ∈ g.spares ++ s.positions
  · exact alone space taken racing
  · exact List.count_eq_zero.2 taken ▸ Nat.zero_le _

theorem sound_first (valid : g.Valid) : Sound g (firstState g) := by
  by_cases usual : g.situation = {}
  · rw [firstState_usual usual]
    exact ⟨placed_first valid, counted_first valid, valid.seats.2, unspent_of_all_cards valid rfl,
      rfl, fun _ => no_winner_first valid, nofun⟩
  · exact (valid.situation usual).1.sound valid valid.not_over

theorem Sound.plays (sound : Sound g s) (valid : g.Valid) {seat : Seat}
    (h : seat ∈ [s.active, guesser g s]) : seat < g.players := by
  simp only [List.mem_cons, List.not_mem_nil, or_false] at h
  rcases h with rfl | rfl
  · exact sound.active
  · exact valid.leftOf_lt _

theorem AfterMove.sound {mover : Seat} (after : AfterMove g mover s t) (valid : g.Valid)
    (placed : Placed g s.positions) (counted : Counted g s.apples s.boxes)
    (active : s.active < g.players) (shown : s.laid = none) (plays : mover < g.players)
    (others : ∀ seat, seat ≠ mover → ¬ HasWon g s seat) : Sound g t := by
  have nobody (h : ¬ HasWon g s mover) (seat) : ¬ HasWon g s seat :=
    if same : seat = mover then same ▸ h else others seat same
  cases after with
  | won h =>
    have only (seat) : HasWon g s seat ↔ seat = mover :=
      ⟨fun won => Decidable.byContradiction (others seat · won), (· ▸ h)⟩
    exact ⟨placed, counted, active, unspent_of_all_cards valid rfl, shown, (absurd rfl ·),
      fun _ => ⟨mover, plays, only⟩⟩
  | passed h =>
    exact ⟨placed, counted, valid.leftOf_lt _, unspent_of_all_cards valid rfl, shown,
      fun _ => nobody h, nofun⟩
  | goesOn h unspent => exact ⟨placed, counted, active, unspent, shown, fun _ => nobody h, nofun⟩

theorem Next.not_over (next : Next g s t) : s.phase ≠ .over := by
  cases next <;> simp [*]

theorem Sound.next (sound : Sound g s) (valid : g.Valid) (next : Next g s t) : Sound g t := by
  have racing := sound.racing next.not_over
  have shown (phase : s.phase = .decide) : s.laid = none := by simpa [phase] using sound.laid
  cases next with
  | lay _ held =>
    exact ⟨sound.placed, sound.counted, sound.active, sound.unspent, ⟨_, held, rfl⟩,
      fun _ => racing, nofun⟩
  | whistle phase =>
    exact ⟨sound.placed, sound.counted, sound.active, sound.unspent, shown phase,
      fun _ => racing, nofun⟩
  | endTurn phase =>
    exact ⟨sound.placed, sound.counted, valid.leftOf_lt _, unspent_of_all_cards valid rfl,
      shown phase, fun _ => racing, nofun⟩
  | @guess mover card length _ _ moves number after =>
    have plays := sound.plays valid moves
    have moved := @move_onlyMoved g (showCard g card s) mover length
    exact after.sound valid (Placed.after_move sound.placed valid plays number)
      (Counted.after_move sound.counted plays) (moved.active ▸ sound.active) moved.laid plays
      fun seat other => moved.not_won other (racing seat)

theorem Reachable.sound (reachable : Reachable g s) (valid : g.Valid) : Sound g s :=
  reachable.induct (sound_first valid) fun _ sound next => sound.next valid next

theorem Sound.legal_iff (sound : Sound g s) (valid : g.Valid) (action : Action) :
    action ∈ legalActions g s ↔ ∃ step, apply g s action = .ok step := by
  simp only [apply_eq_ok, exists_and_left, exists_eq', and_true, refusal_eq_none, mem_legalActions]
  refine ⟨fun allowed => ⟨sound.plays valid ?_, allowed⟩, (·.2)⟩
  cases action <;> simp only [Allowed] at allowed <;> simp [Action.player, allowed]

theorem Sound.legal_eq_nil (sound : Sound g s) : legalActions g s = [] ↔ s.phase = .over := by
  have held : hand g s ≠ [] := fun empty => sound.unspent (.inl empty)
  have cards : g.variant.cards ≠ [] := fun empty => held (by simp [hand, empty])
  unfold legalActions
  cases s.phase <;> cases g.variant.guessRevealed <;> simp [held, cards]

theorem toAct_eq_nil : toAct g s = [] ↔ s.phase = .over := by
  unfold toAct
  cases s.phase <;> simp

theorem Sound.mem_toAct (sound : Sound g s) (seat : Seat) :
    seat ∈ toAct g s ↔ ∃ action ∈ legalActions g s, action.player = seat := by
  constructor
  · intro acts
    have going : s.phase ≠ .over := mt toAct_eq_nil.2 (List.ne_nil_of_mem acts)
    have ⟨action, legal⟩ := List.exists_mem_of_ne_nil _ (mt sound.legal_eq_nil.1 going)
    rw [(mem_legalActions.1 legal).toAct] at acts
    exact ⟨action, legal, (List.mem_singleton.1 acts).symm⟩
  · rintro ⟨action, legal, rfl⟩
    simp [(mem_legalActions.1 legal).toAct]

theorem Sound.one_winner (sound : Sound g s) :
    if s.phase = .over then
      ∃ winner, result g s = some ⟨[winner], s.apples⟩ ∧ s.applesOf winner = g.variant.applesToWin ∧
        ∀ seat, seat ≠ winner → s.applesOf seat < g.variant.applesToWin
    else result g s = none ∧ ∀ seat, s.applesOf seat < g.variant.applesToWin := by
  unfold result
  split
  next over =>
    have ⟨winner, plays, only⟩ := sound.won over
    refine ⟨winner, ?_, Nat.le_antisymm (sound.counted.capped _) ((only _).2 rfl),
      fun seat other => Nat.lt_of_not_le (mt (only seat).1 other)⟩
    rw [standings, filter_range_eq_singleton (by simpa using only) plays]
  next going => exact ⟨rfl, fun seat => Nat.lt_of_not_le (sound.racing going seat)⟩

end Whistle
