import Lemmas.Whistle.Valid

/-! Which actions are accepted, the states to which they lead, and induction over a game. -/

namespace Whistle
variable {g : Setup} {s t : State} {action : Action} {step : Step State Event}

theorem apply_eq_ok :
    apply g s action = .ok step ↔ refusal g s action = none ∧ perform g s action = step := by
  unfold apply
  split <;> simp [*]

theorem apply_eq_error {reason : Refusal} :
    apply g s action = .error reason ↔ refusal g s action = some reason := by
  unfold apply
  split <;> simp [*]

theorem mem_hand {card : Nat} : card ∈ hand g s ↔ card ∈ g.variant.cards ∧ card ∉ s.revealed := by
  simp [hand]

/-- What an action needs, if it is not to be refused. -/
def Allowed (g : Setup) (s : State) : Action → Prop
  | .lay player card => s.phase = .lay ∧ player = s.active ∧ card ∈ hand g s
  | .guess player number => s.phase = .guess ∧ player = guesser g s ∧ MayGuess g s number
  | .whistle player | .endTurn player => s.phase = .decide ∧ player = s.active

theorem ite_some_eq_none {c : Prop} [Decidable c] {reason : Refusal} {rest : Option Refusal} :
    (if c then some reason else rest) = none ↔ ¬ c ∧ rest = none := by
  split <;> simp [*]

theorem refusal_eq_none :
    refusal g s action = none ↔ action.player < g.players ∧ Allowed g s action := by
  rw [refusal.eq_def, ite_some_eq_none, ite_some_eq_none, ite_some_eq_none, ite_some_eq_none, toAct]
  cases action <;> cases phase : s.phase <;> simp [Allowed, Action.phase, Action.player, phase]

theorem mem_guesses {number : Nat} :
    number ∈ (if g.variant.guessRevealed then g.variant.cards else hand g s) ↔
      MayGuess g s number := by
  split <;> simp [MayGuess, mem_hand, *]

theorem mem_legalActions : action ∈ legalActions g s ↔ Allowed g s action := by
  unfold legalActions
  constructor
  · split <;> simp only [List.mem_map, mem_guesses, List.mem_cons, List.not_mem_nil, or_false]
    · rintro ⟨_, held, rfl⟩; exact ⟨‹_›, rfl, held⟩
    · rintro ⟨_, number, rfl⟩; exact ⟨‹_›, rfl, number⟩
    · rintro (rfl | rfl) <;> exact ⟨‹_›, rfl⟩
    · exact False.elim
  · intro allowed
    cases action <;> simp only [Allowed] at allowed <;>
      simp only [allowed.1, List.mem_map, mem_guesses] <;> simp [allowed]

theorem Allowed.toAct (allowed : Allowed g s action) : toAct g s = [action.player] := by
  cases action <;> simp only [Allowed] at allowed <;> simp [Whistle.toAct, Action.player, allowed]

/-- The ways in which a guess ends, once `mover` has moved and the state is `s`. -/
inductive AfterMove (g : Setup) (mover : Seat) (s : State) : State → Prop where
  | won : HasWon g s mover → AfterMove g mover s (endGame g s).state
  | passed : ¬ HasWon g s mover → AfterMove g mover s (endTurn g s).state
  | goesOn : ¬ HasWon g s mover → ¬ TurnIsSpent g s →
      AfterMove g mover s { s with phase := .decide }

/-- The states to which an accepted action can lead from `s`. -/
inductive Next (g : Setup) (s : State) : State → Prop where
  | lay {card : Nat} : s.phase = .lay → card ∈ hand g s → Next g s (lay card s).state
  | whistle : s.phase = .decide → Next g s (whistle s).state
  | endTurn : s.phase = .decide → Next g s (endTurn g s).state
  | guess {mover : Seat} {card length : Nat} {t : State} : s.phase = .guess →
      mover ∈ [s.active, guesser g s] → length ∈ g.variant.cards →
      AfterMove g mover (move g mover length (showCard g card s)).state t →
      s.laid.getD 0 = card → Next g s t

theorem afterMove_right {card : Nat} :
    AfterMove g (guesser g s) (move g (guesser g s) card s).state (rightGuess g card s).state := by
  simp only [rightGuess, Step.andThen]
  split
  · exact .won ‹_›
  · exact .passed ‹_›

theorem afterMove_wrong {number : Nat} :
    AfterMove g s.active (move g s.active number s).state (wrongGuess g number s).state := by
  simp only [wrongGuess, Step.andThen]
  split
  · exact .won ‹_›
  · split
    · exact .passed ‹_›
    · exact .goesOn ‹_› ‹_›

theorem next_of_apply (accepted : apply g s action = .ok step) : Next g s step.state := by
  obtain ⟨unrefused, rfl⟩ := apply_eq_ok.1 accepted
  have allowed := (refusal_eq_none.1 unrefused).2
  cases action with
  | lay => exact .lay allowed.1 allowed.2.2
  | whistle => exact .whistle allowed.1
  | endTurn => exact .endTurn allowed.1
  | guess _ number =>
    simp only [perform, guess, Step.andThen]
    split
    next right =>
      exact .guess allowed.1 (.tail _ (.head _)) (right ▸ allowed.2.2.1)
        (afterMove_right (s := showCard g (s.laid.getD 0) s)) rfl
    next =>
      exact .guess allowed.1 (.head _) allowed.2.2.1
        (afterMove_wrong (s := showCard g (s.laid.getD 0) s)) rfl

theorem play_cons {later : List Action} (played : play g s (action :: later) = .ok t) :
    ∃ step, apply g s action = .ok step ∧ play g step.state later = .ok t := by
  unfold play at played
  split at played
  · exact ⟨_, ‹_›, played⟩
  · cases played

theorem play_append {later : List Action} : ∀ {actions : List Action} {s : State},
    play g s actions = .ok t → play g s (actions ++ later) = play g t later
  | [], _, played => by cases played; rfl
  | _ :: _, _, played => by
    have ⟨step, accepted, rest⟩ := play_cons played
    simp only [List.cons_append, play, accepted, play_append rest]

theorem Reachable.first : Reachable g (firstState g) := ⟨[], rfl⟩

theorem Reachable.after (reachable : Reachable g s) (accepted : apply g s action = .ok step) :
    Reachable g step.state :=
  have ⟨actions, played⟩ := reachable
  ⟨actions ++ [action], by simp only [play_append played, play, accepted]⟩

theorem Reachable.induct {P : State → Prop} (first : P (firstState g))
    (next : ∀ {s t}, Reachable g s → P s → Next g s t → P t) (reachable : Reachable g t) : P t :=
  have ⟨actions, played⟩ := reachable
  onward actions .first first played
where
  onward : ∀ (actions : List Action) {s : State},
      Reachable g s → P s → play g s actions = .ok t → P t
    | [], _, _, holds, played => by cases played; exact holds
    | _ :: later, _, reachable, holds, played =>
      have ⟨_, accepted, rest⟩ := play_cons played
      onward later (reachable.after accepted) (next reachable holds (next_of_apply accepted)) rest

end Whistle
