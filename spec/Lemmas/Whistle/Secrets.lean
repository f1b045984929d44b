import Lemmas.Whistle.Invariant

/-! Nothing that a seat is shown or told depends on a card that somebody else laid. -/

namespace Whistle
variable {g : Setup} {s t : State} {viewer : Viewer} {action : Action}

theorem view_eq_iff_alike : view g s viewer = view g t viewer ↔ Alike viewer s t := by
  constructor
  · cases s; cases t
    simp only [view, View.mk.injEq, Alike, State.mk.injEq]
    rintro ⟨-, -, rfl, -, -, rfl, rfl, rfl, -, rfl, rfl, laid⟩
    split at laid <;> simp [*]
  · rintro (rfl | ⟨hidden, changed⟩)
    · rfl
    · rw [changed]
      simp only [view, if_neg hidden]
      rfl

theorem Alike.same_choices (alike : Alike viewer s t) :
    toAct g s = toAct g t ∧ legalActions g s = legalActions g t ∧
      ∀ action reason, apply g s action = .error reason ↔ apply g t action = .error reason := by
  simp only [apply_eq_error]
  rcases alike with changed | ⟨_, changed⟩ <;> rw [changed] <;>
    exact ⟨rfl, rfl, fun _ _ => Iff.rfl⟩

theorem Alike.same_events {first second : Step State Event} (alike : Alike viewer s t)
    (shown : turnedFaceUp s action = turnedFaceUp t action)
    (inOne : apply g s action = .ok first) (inOther : apply g t action = .ok second) :
    redact first.events viewer = redact second.events viewer := by
  rw [← (apply_eq_ok.1 inOne).2, ← (apply_eq_ok.1 inOther).2]
  rcases alike with rfl | ⟨_, changed⟩
  · rfl
  · rw [changed]
    cases action with
    | guess => rw [← show s.laid = t.laid from shown]
    | _ => rfl

theorem lays_alike {player : Seat} {one other : Nat} {first second : Step State Event}
    (hidden : viewer ≠ some player) (laysOne : apply g s (.lay player one) = .ok first)
    (laysOther : apply g s (.lay player other) = .ok second) :
    redact first.events viewer = redact second.events viewer ∧
      Alike viewer first.state second.state := by
  obtain ⟨unrefused, rfl⟩ := apply_eq_ok.1 laysOne
  obtain ⟨_, rfl⟩ := apply_eq_ok.1 laysOther
  obtain ⟨_, _, rfl, _⟩ := refusal_eq_none.1 unrefused
  exact ⟨by simp [perform, lay, redact, redactEvent, hidden], .inr ⟨hidden, rfl⟩⟩

theorem Reachable.any_card {card : Nat} (reachable : Reachable g s) (valid : g.Valid) :
    s.phase = .guess → card ∈ hand g s → Reachable g { s with laid := some card } := by
  refine reachable.induct (P := fun s => s.phase = .guess → card ∈ hand g s →
    Reachable g { s with laid := some card }) nofun fun {s t} before _ next => ?_
  cases next with
  | lay phase =>
    exact fun _ held => before.after (action := .lay s.active card) (step := lay card s) <|
      apply_eq_ok.2 ⟨refusal_eq_none.2 ⟨(before.sound valid).active, phase, rfl, held⟩, rfl⟩
  | whistle | endTurn => exact nofun
  | guess _ _ _ after => cases after <;> exact nofun

end Whistle
