import Lemmas.Pearls.Live

/-! The lists of seats that can act and of legal actions agree with `apply`. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t : State} {action : Action} {seat : Seat}

theorem Sound.mem_toAct (h : Sound g shuffle s) :
    seat ∈ toAct g s ↔ MayAct g s .search seat ∨ MayAct g s .tidy seat ∧ seat ∈ s.waiting := by
  have unfolded (phase) :
      MayAct g s phase seat ↔ s.phase = phase ∧ seat < g.players ∧ hasTurn s seat :=
    ⟨fun ⟨a, b, c⟩ => ⟨a, b, c⟩, fun ⟨a, b, c⟩ => ⟨a, b, c⟩⟩
  simp only [unfolded, toAct, hasTurn]
  cases phase : s.phase with
  | over => simp
  | tidy => simpa [(h.idle (phase ▸ nofun)).2] using h.waiting_seated seat
  | search =>
    cases active : s.active with
    | none => simp [Setup.seats]
    | some other => simpa [eq_comm] using fun same : seat = other => same ▸ h.active_seated _ active

theorem mem_readyActions : action ∈ readyActions g s seat ↔
    ∃ keep, action = .ready seat keep ∧ keep.all (mayName g s seat) := by
  simp only [readyActions, List.mem_cons, List.mem_map, List.mem_range, Option.exists]
  split
  next may => simp [mayName, may, @eq_comm _ action, and_comm]
  next mayNot => simpa [mayName] using fun _ _ one may => (mayNot ⟨one, may⟩).elim

theorem Sound.legal_of_move (h : Sound g shuffle s) (move : Move g shuffle s action t) :
    action ∈ legalActions g s := by
  refine List.mem_flatMap.mpr ⟨action.player, ?_⟩
  cases move with
  | dig may empty lying =>
    exact ⟨h.mem_toAct.mpr (.inl may),
      by simp [may.phase, Action.player, handActions, empty, mem_spots, lying]⟩
  | stow may holds pearl =>
    exact ⟨h.mem_toAct.mpr (.inl may),
      by simp [may.phase, Action.player, handActions, holds, pearl]⟩
  | putBack may holds =>
    refine ⟨h.mem_toAct.mpr (.inl may), ?_⟩
    simp only [may.phase, Action.player, handActions, holds, if_true]
    split <;> simp
  | right may top _ | wrong may top _ =>
    exact ⟨h.mem_toAct.mpr (.inl may),
      by simp [may.phase, Action.player, claimActions, ← h.piles_length, slot_of_top top]⟩
  | ready may waits named =>
    exact ⟨h.mem_toAct.mpr (.inr ⟨may, waits⟩),
      by simp [may.phase, Action.player, mem_readyActions, named]⟩

theorem Sound.claim_moves (h : Sound g shuffle s) (may : MayAct g s .search seat) {slot}
    (inside : slot < g.variant.display) : ∃ t, Move g shuffle s (.claim seat slot) t := by
  obtain ⟨card, top⟩ := h.top (may.phase ▸ nofun) inside
  by_cases paid : pays g.variant.joker (s.trough seat) card
  · exact ⟨_, .right may top paid⟩
  · exact ⟨_, .wrong may top paid⟩

theorem hand_moves (may : MayAct g s .search seat) (mem : action ∈ handActions s seat) :
    ∃ t, Move g shuffle s action t := by
  unfold handActions at mem
  split at mem
  next empty =>
    obtain ⟨spot, lies, rfl⟩ := List.mem_map.mp mem
    exact (mem_spots.mp lies).elim fun _ lying => ⟨_, .dig may empty lying⟩
  next holds =>
    split at mem <;> simp only [List.mem_cons, List.not_mem_nil, or_false] at mem
    next => exact mem ▸ ⟨_, .putBack may holds⟩
    next pearl =>
      exact mem.elim (· ▸ ⟨_, .stow may holds pearl⟩) (· ▸ ⟨_, .putBack may holds⟩)

theorem Sound.move_of_legal (h : Sound g shuffle s) (legal : action ∈ legalActions g s) :
    ∃ t, Move g shuffle s action t := by
  obtain ⟨seat, acts, mem⟩ := List.mem_flatMap.mp legal
  rcases h.mem_toAct.mp acts with may | ⟨may, waits⟩
  · rw [if_pos may.phase] at mem
    rcases List.mem_append.mp mem with mem | mem
    · exact hand_moves may mem
    · obtain ⟨slot, inside, rfl⟩ := List.mem_map.mp mem
      exact h.claim_moves may (List.mem_range.mp inside)
  · rw [if_neg (may.phase ▸ nofun)] at mem
    obtain ⟨keep, rfl, named⟩ := mem_readyActions.mp mem
    exact ⟨_, .ready may waits named⟩

theorem Sound.legal_iff (h : Sound g shuffle s) :
    action ∈ legalActions g s ↔ ∃ step, apply g shuffle s action = .ok step :=
  ⟨fun legal => (h.move_of_legal legal).elim fun _ move => move.accepted.imp fun _ => And.left,
    fun ⟨_, accepted⟩ => h.legal_of_move (move_of_apply accepted)⟩

theorem Sound.toAct_iff (h : Sound g shuffle s) (valid : g.Valid) :
    seat ∈ toAct g s ↔ ∃ action ∈ legalActions g s, action.player = seat := by
  rw [h.mem_toAct]
  constructor
  · rintro (may | ⟨may, waits⟩)
    · exact (h.claim_moves may valid.display_pos).elim fun _ move => ⟨_, h.legal_of_move move, rfl⟩
    · exact ⟨_, h.legal_of_move (.ready (keep := none) may waits rfl), rfl⟩
  · rintro ⟨action, legal, rfl⟩
    obtain ⟨_, move⟩ := h.move_of_legal legal
    cases move with
    | ready may waits _ => exact .inr ⟨may, waits⟩
    | _ => exact .inl ‹_›

theorem Sound.searcher (h : Sound g shuffle s) (valid : g.Valid) (search : s.phase = .search) :
    ∃ seat, MayAct g s .search seat := by
  cases active : s.active with
  | none => exact ⟨0, search, valid.players_pos, by simp [hasTurn, active]⟩
  | some seat => exact ⟨seat, search, h.active_seated _ active, by simp [hasTurn, active]⟩

theorem Sound.toAct_eq_nil (h : Sound g shuffle s) (live : Live g s) (valid : g.Valid) :
    toAct g s = [] ↔ s.phase = .over := by
  refine ⟨fun nobody => ?_, fun over => by simp [toAct, over]⟩
  cases phase : s.phase with
  | over => rfl
  | tidy => exact (live.waits phase (by simpa [toAct, phase] using nobody)).elim
  | search =>
    obtain ⟨_, may⟩ := h.searcher valid phase
    exact (List.ne_nil_of_mem (h.mem_toAct.mpr (.inl may)) nobody).elim

theorem Sound.legal_eq_nil (h : Sound g shuffle s) (live : Live g s) (valid : g.Valid) :
    legalActions g s = [] ↔ s.phase = .over := by
  rw [← h.toAct_eq_nil live valid]
  refine ⟨fun nothing => List.eq_nil_iff_forall_not_mem.mpr fun seat => ?_,
    fun nobody => by rw [legalActions, nobody]; rfl⟩
  simp [h.toAct_iff valid, nothing]

end Pearls
