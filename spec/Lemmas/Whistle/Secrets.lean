import Lemmas.Whistle.Situation

/-! Nothing that a seat is shown or told depends on a card that somebody else laid. -/

namespace Whistle
variable {g h : Setup} {s t : State} {viewer : Viewer} {action : Action}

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

theorem lays_alike {player : Seat} {one other : Nat} {first second : Step State Event}
    (hidden : viewer ≠ some player) (laysOne : apply g s (.lay player one) = .ok first)
    (laysOther : apply g s (.lay player other) = .ok second) :
    redact first.events viewer = redact second.events viewer ∧
      Alike viewer first.state second.state := by
  obtain ⟨unrefused, rfl⟩ := apply_eq_ok.1 laysOne
  obtain ⟨_, rfl⟩ := apply_eq_ok.1 laysOther
  obtain ⟨_, _, rfl, _⟩ := refusal_eq_none.1 unrefused
  exact ⟨by simp [perform, lay, redact, redactEvent, hidden], .inr ⟨hidden, rfl⟩⟩

/-- Outside a guess no card lies face down, and a guess shows the one that does. -/
theorem Alike.eq_of_shown {step : Step State Event} (alike : Alike viewer s t) (sound : Sound g s)
    (soundToo : Sound h t) (accepted : apply g s action = .ok step)
    (shown : ∀ player number, action = .guess player number → s.laid = t.laid) : t = s := by
  rcases alike with same | ⟨_, changed⟩
  · exact same
  suffices s.laid = t.laid by rw [changed, ← this]
  have phases : t.phase = s.phase := by rw [changed]
  have allowed := (refusal_eq_none.1 (apply_eq_ok.1 accepted).1).2
  have one := sound.laid
  have other := soundToo.laid
  cases action with
  | guess player number => exact shown player number rfl
  | _ =>
    simp only [phases, allowed.1, reduceCtorEq, if_false] at one other
    rw [one, other]

theorem Alike.same_events {a b : Action} {first second : Step State Event}
    (alike : Alike viewer s t) (sound : Sound g s) (soundToo : Sound h t)
    (actions : LookAlike viewer a b) (shown : turnedFaceUp s a = turnedFaceUp t b)
    (inOne : apply g s a = .ok first) (inOther : apply g t b = .ok second) :
    redact first.events viewer = redact second.events viewer ∧
      Alike viewer first.state second.state := by
  obtain rfl : t = s := alike.eq_of_shown sound soundToo inOne fun _ _ guess => by
    subst guess
    obtain rfl : b = _ := actions
    exact shown
  by_cases same : b = a
  · cases inOne.symm.trans (same ▸ inOther)
    exact ⟨rfl, .inl rfl⟩
  · unfold LookAlike at actions
    split at actions
    · obtain ⟨rfl, rfl | hidden⟩ := actions
      · exact (same rfl).elim
      · exact lays_alike hidden inOne inOther
    · exact (same actions).elim

/-- The card was laid in the game, as any other could have been, or came with the situation. -/
theorem Reachable.first_or_any_card {card : Nat} (reachable : Reachable g s) (valid : g.Valid) :
    s.phase = .guess → card ∈ hand g s →
      Reachable g { s with laid := some card } ∨ s = firstState g := by
  refine reachable.induct (P := fun s => s.phase = .guess → card ∈ hand g s →
    Reachable g { s with laid := some card } ∨ s = firstState g) (fun _ _ => .inr rfl)
    fun {s t} before _ next => ?_
  cases next with
  | lay phase =>
    exact fun _ held => .inl <| before.after (action := .lay s.active card) (step := lay card s) <|
      apply_eq_ok.2 ⟨refusal_eq_none.2 ⟨(before.sound valid).active, phase, rfl, held⟩, rfl⟩
  | whistle | endTurn => exact nofun
  | guess _ _ _ after => cases after <;> exact nofun

theorem Reachable.any_card {card : Nat} (reachable : Reachable g s) (valid : g.Valid)
    (due : s.phase = .guess) (held : card ∈ hand g s) :
    Reachable g { s with laid := some card } ∨
      s = firstState g ∧ (startFrom g { s with laid := some card }).Valid := by
  refine (reachable.first_or_any_card valid due held).imp_right fun first => ⟨first, ?_⟩
  have ⟨shape, apples, onRing, alone, winners, faceUp, _, rest⟩ := reachable.invariants valid
  have going : s.phase ≠ .over := due ▸ nofun
  exact valid.with ⟨⟨shape, apples, onRing, alone, winners, faceUp,
    (if_pos due).mpr ⟨card, (mem_hand.1 held).1, (mem_hand.1 held).2, rfl⟩, rest⟩, going⟩

end Whistle
