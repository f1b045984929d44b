import Lemmas.Pearls.Moves

/-! After a search, `apply` accepts no claim until every player has said that they are ready. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t : State} {seat player : Seat}

theorem claim_refused (tidy : s.phase = .tidy) (player slot) :
    apply g shuffle s (.claim player slot) =
      .error (if player < g.players then .wrongPhase else .noSuchPlayer) := by
  by_cases seated : player < g.players <;>
    simp [apply, tidy, Action.player, Action.phase, ← Nat.not_lt, seated]

/-- The game is over, or the next round waits for this seat. -/
def WaitsFor (seat : Seat) (s : State) : Prop :=
  s.phase = .over ∨ s.phase = .tidy ∧ seat ∈ s.waiting

theorem Move.waitsFor_of_stop {action} (move : Move g shuffle s action t)
    (before : s.phase = .search) (stopped : t.phase ≠ .search) (seated : seat ∈ g.seats) :
    WaitsFor seat t := by
  cases move with
  | dig | putBack => exact (stopped before).elim
  | stow =>
    refine checkStall_cases g _ (P := fun t => t.phase ≠ .search → WaitsFor seat t) ?_ ?_ stopped
    · exact fun _ stopped => (stopped before).elim
    · exact fun _ _ _ => .inr ⟨rfl, seated⟩
  | right => exact refill_cases g _ _ (fun _ _ _ => .inr ⟨rfl, seated⟩) fun _ => .inl rfl
  | wrong => exact forfeit_cases g _ _ _ (fun _ _ _ => .inr ⟨rfl, seated⟩) (.inr ⟨rfl, seated⟩)
  | ready may => exact nomatch before ▸ may.phase

theorem WaitsFor.not_search (h : WaitsFor seat s) : s.phase ≠ .search :=
  h.elim (· ▸ nofun) (·.1 ▸ nofun)

theorem WaitsFor.move (h : WaitsFor seat s) {action} (move : Move g shuffle s action t)
    (other : ∀ keep, action ≠ .ready seat keep) : WaitsFor seat t := by
  cases move with
  | @ready player keep may _ _ =>
    have ⟨tidy, waits⟩ := h.resolve_left (may.phase ▸ nofun)
    have still : seat ∈ s.waiting.filter (· ≠ player) :=
      List.mem_filter.mpr ⟨waits, decide_eq_true fun same => other keep (same ▸ rfl)⟩
    exact checkAllReady_cases g shuffle _ (fun nobody => (List.ne_nil_of_mem still nobody).elim)
      fun _ => .inr ⟨tidy, still⟩
  | _ => exact (h.not_search (MayAct.phase ‹_›)).elim

theorem WaitsFor.play (h : WaitsFor seat s) {actions} (played : play g shuffle s actions = .ok t)
    (search : t.phase = .search) : ∃ keep, .ready seat keep ∈ actions := by
  fun_induction Pearls.play g shuffle s actions with
  | case1 => cases played; exact (h.not_search search).elim
  | case2 s action later next accepted ih =>
    by_cases theirs : ∃ keep, action = .ready seat keep
    · obtain ⟨keep, rfl⟩ := theirs
      exact ⟨keep, List.mem_cons_self⟩
    · exact (ih (h.move (move_of_apply accepted) (not_exists.mp theirs)) played).imp
        fun _ => List.mem_cons_of_mem _
  | case3 => cases played

end Pearls
