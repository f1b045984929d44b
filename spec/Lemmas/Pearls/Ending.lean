import Lemmas.Pearls.Legal

/-!
From every state some moves end the game. They bring about one right claim after another, and each
takes a card from the draw pile.

With all troughs empty, one player stows every pearl and claims. Without `keep: all`, a wrong claim
lets everybody empty their troughs. With it, one player stows what is left. Then either the round
stalls, which empties the troughs, or somebody can claim rightly. If that player is not active,
wrong claims end round after round until they open one.
-/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t u : State} {player : Seat}

/-- Some moves lead from one state to the other. -/
inductive Leads (g : Setup) (shuffle : Shuffle) : State → State → Prop
  | refl {s : State} : Leads g shuffle s s
  | head {s t u : State} {action} :
      Move g shuffle s action t → Leads g shuffle t u → Leads g shuffle s u

theorem Leads.trans (one : Leads g shuffle s t) (two : Leads g shuffle t u) :
    Leads g shuffle s u := by
  induction one with
  | refl => exact two
  | head move _ ih => exact .head move (ih two)

theorem Leads.play (h : Leads g shuffle s t) : ∃ actions, play g shuffle s actions = .ok t := by
  induction h with
  | refl => exact ⟨[], rfl⟩
  | @head _ _ _ action move _ ih =>
    obtain ⟨step, accepted, rfl⟩ := move.accepted
    obtain ⟨later, played⟩ := ih
    exact ⟨action :: later, by simp only [Pearls.play, accepted, played]⟩

/-- All that the argument needs to know of a game in progress. -/
structure Playing (g : Setup) (shuffle : Shuffle) (s : State) : Prop where
  valid : g.Valid
  fair : shuffle.Permutes
  sound : Sound g shuffle s
  live : Live g s

theorem Playing.after (h : Playing g shuffle s) (leads : Leads g shuffle s t) :
    Playing g shuffle t := by
  induction leads with
  | refl => exact h
  | head move _ ih => exact ih { h with
      sound := h.sound.move h.valid h.fair move
      live := h.live.move h.sound h.valid h.fair move }

/-- Some moves end the game, or at least shorten the draw pile. -/
def Gains (g : Setup) (shuffle : Shuffle) (s : State) : Prop :=
  ∃ t, Leads g shuffle s t ∧ (t.phase = .over ∨ t.drawPile.length < s.drawPile.length)

theorem Gains.back (h : Gains g shuffle t) (leads : Leads g shuffle s t)
    (same : t.drawPile = s.drawPile) : Gains g shuffle s :=
  h.imp fun _ ⟨later, gain⟩ => ⟨leads.trans later, same ▸ gain⟩

theorem gains_of_pays (may : MayAct g s .search player) {slot card}
    (top : (s.pile slot).head? = some card) (paid : pays g.variant.joker (s.trough player) card) :
    Gains g shuffle s := by
  refine ⟨_, .head (.right may top paid) .refl, ?_⟩
  refine refill_cases g _ slot
    (P := fun t => t.phase = .over ∨ t.drawPile.length < s.drawPile.length)
    (fun _ _ (draw : s.drawPile = _) => .inr ?_) fun _ => .inl rfl
  simp [draw]

/-! ## Getting to the next round -/

/-- The round after `s` has just begun, with the same cards on show and to come. -/
structure Opened (g : Setup) (s t : State) : Prop where
  phase : t.phase = .search
  held : t.held = List.replicate g.players none
  round : t.round = s.round + 1
  active : t.active = opener g (s.round + 1)
  display : t.display = s.display
  drawPile : t.drawPile = s.drawPile

theorem Opened.mayAct (h : Opened g s t) (valid : g.Valid) :
    MayAct g t .search (s.round % g.players) := by
  refine ⟨h.phase, Nat.mod_lt _ valid.players_pos, ?_⟩
  rw [hasTurn, h.active, opener]
  split <;> simp

/-- What is in a seat's trough once everybody has got ready without naming a tile. -/
def carried (g : Setup) (s : State) (seat : Seat) : List Tile :=
  if seat ∈ s.waiting then (divide g s seat none).kept else s.trough seat

theorem carried_tidyUp (waits : player ∈ s.waiting) (inside : player < s.troughs.length) (seat) :
    carried g (tidyUp s player (divide g s player none)) seat = carried g s seat := by
  by_cases same : player = seat
  · subst same; simp [carried, tidyUp, State.trough, waits, inside]
  · simp [carried, tidyUp, divide, State.trough, same, Ne.symm same]

theorem Playing.getReady (h : Playing g shuffle s) (tidy : s.phase = .tidy) :
    ∃ t, Leads g shuffle s t ∧ Opened g s t ∧ ∀ seat, t.trough seat = carried g s seat := by
  induction size : s.waiting.length using Nat.strongRecOn generalizing s with | _ _ ih
  obtain ⟨player, waits⟩ := List.exists_mem_of_ne_nil _ (h.live.waits tidy)
  have ⟨empty, noTurn⟩ := h.sound.idle (tidy ▸ nofun)
  have seated := h.sound.waiting_seated _ waits
  have leads : Leads g shuffle s _ :=
    .head (.ready (keep := none) ⟨tidy, seated, by simp [hasTurn, noTurn]⟩ waits rfl) .refl
  have carries := carried_tidyUp (g := g) waits (h.sound.troughs_length ▸ seated)
  unfold checkAllReady at leads
  split at leads
  next nobody =>
    refine ⟨_, leads, ⟨rfl, empty, rfl, rfl, rfl, rfl⟩, fun seat => ?_⟩
    rw [← carries, carried, nobody]; rfl
  next =>
    obtain ⟨t, later, opened, troughs⟩ := ih _
      (size ▸ List.length_filter_lt_length_iff_exists.mpr ⟨player, waits, by simp⟩)
      (h.after leads) tidy rfl
    exact ⟨t, leads.trans later, { opened with }, fun seat => (troughs seat).trans (carries seat)⟩

/-! ## Stowing every pearl -/

/-- The round is over, and everybody may, or must, return all their tiles. -/
structure Clearing (g : Setup) (s : State) : Prop where
  phase : s.phase = .tidy
  waiting : s.waiting = g.seats
  free : g.variant.keep = .all → s.mayKeep = []

theorem Playing.stowOne (h : Playing g shuffle s) (may : MayAct g s .search player)
    (empty : s.held = List.replicate g.players none) (left : pearlLeft s) :
    ∃ t, Leads g shuffle s (checkStall g t).state ∧ MayAct g t .search player ∧ t.held = s.held ∧
      t.drawPile = s.drawPile ∧ t.looseTiles.length < s.looseTiles.length ∧
      ∀ seat, seat ≠ player → t.trough seat = s.trough seat := by
  obtain ⟨tile, mem, pearl⟩ := pearlLeft_iff.mp left
  obtain ⟨spot, lying⟩ := mem_filterMap_id.mp mem
  have dig : Move g shuffle s (.dig player spot) _ :=
    .dig may (by rw [State.hand, empty, getD_replicate]; rfl)
      (lyingOn_eq_some.mpr ⟨by simp [empty], lying⟩)
  have holds :
      State.hand { s with held := s.held.set player (some spot) } player = some ⟨spot, tile⟩ :=
    hand_eq_some.mpr ⟨by simp [h.sound.held_length, may.seated], lying⟩
  refine ⟨_, .head dig (.head (.stow { may with } holds pearl) .refl), { may with }, ?_, rfl,
    Nat.lt_of_succ_le (Nat.le_of_eq (looseTiles_intoTrough holds).length_eq.symm),
    fun seat other => ?_⟩
  · simp [intoTrough, empty]
  · simp [intoTrough, State.trough, Ne.symm other]

theorem Playing.stowAll (h : Playing g shuffle s) (may : MayAct g s .search player)
    (empty : s.held = List.replicate g.players none) :
    ∃ t, Leads g shuffle s t ∧ t.drawPile = s.drawPile ∧ ¬ pearlLeft t ∧
      (∀ seat, seat ≠ player → t.trough seat = s.trough seat) ∧
      (MayAct g t .search player ∨ Clearing g t ∧ ¬ claimable g t) := by
  induction size : s.looseTiles.length using Nat.strongRecOn generalizing s with | _ _ ih
  by_cases left : pearlLeft s
  case neg => exact ⟨s, .refl, rfl, left, fun _ _ => rfl, .inl may⟩
  obtain ⟨t, leads, may, held, draw, fewer, troughs⟩ := h.stowOne may empty left
  unfold checkStall at leads
  split at leads
  next =>
    obtain ⟨u, later, draw', bare, troughs', outcome⟩ :=
      ih _ (size ▸ fewer) (h.after leads) may (held.trans empty) rfl
    exact ⟨u, leads.trans later, draw'.trans draw, bare,
      fun seat other => (troughs' seat other).trans (troughs seat other), outcome⟩
  next stall =>
    exact ⟨_, leads, draw, stall ∘ .inl, troughs,
      .inr ⟨⟨rfl, rfl, fun _ => ite_self _⟩, stall ∘ .inr⟩⟩

/-- A player who has all the pearls can pay for any card. -/
theorem Playing.pays_of_all (h : Playing g shuffle s) (seated : player < g.players)
    (bare : ¬ pearlLeft s) (others : ∀ seat, seat ≠ player → s.trough seat = []) {slot card}
    (top : (s.pile slot).head? = some card) : pays g.variant.joker (s.trough player) card := by
  have inside := h.sound.troughs_length ▸ seated
  have noneLoose : s.looseTiles.flatten = [] := by simpa [pearlLeft] using bare
  have noneElse : (s.troughs.set player []).flatten = [] := by
    refine List.flatten_eq_nil_iff.mpr fun trough mem => ?_
    obtain ⟨seat, _, rfl⟩ := exists_getD_of_mem [] mem
    rw [getD_set]
    split
    next => rfl
    next other => exact others seat fun same => other ⟨same.symm, inside⟩
  have own : (s.trough player).Perm s.troughs.flatten := List.perm_iff_count.mpr fun tile => by
    simpa only [noneElse, List.count_nil, Nat.zero_add, Nat.add_zero, State.trough]
      using count_flatten_set inside [] tile
  have all := h.sound.tiles.flatten
  rw [State.allTiles, List.flatten_append, noneLoose] at all
  rw [pays_perm (own.flatten.trans all)]
  exact h.valid.winnable card (h.sound.top_mem top)

theorem claimable_iff : claimable g s ↔ ∃ seat < s.troughs.length, ∃ slot card,
    (s.pile slot).head? = some card ∧ pays g.variant.joker (s.trough seat) card := by
  simp only [claimable, State.display, List.any_map, List.any_eq_true, Function.comp,
    Option.any_eq_true]
  constructor
  · rintro ⟨_, trough, _, pile, card, top, paid⟩
    obtain ⟨seat, inside, rfl⟩ := exists_getD_of_mem [] trough
    obtain ⟨slot, _, rfl⟩ := exists_getD_of_mem [] pile
    exact ⟨seat, inside, slot, card, top, paid⟩
  · rintro ⟨seat, inside, slot, card, top, paid⟩
    exact ⟨s.trough seat, by simp [State.trough, inside], s.pile slot,
      getD_mem (List.ne_nil_of_mem (List.mem_of_head? top)), card, top, paid⟩

theorem Playing.gains_of_clearing (h : Playing g shuffle s) (clearing : Clearing g s) :
    Gains g shuffle s := by
  obtain ⟨t, leads, opened, troughs⟩ := h.getReady clearing.phase
  have empty (seat) : t.trough seat = [] := by
    rw [troughs, carried, clearing.waiting]
    split
    next => rw [divide, if_neg fun ⟨all, mem⟩ => List.ne_nil_of_mem mem (clearing.free all)]
    next out => simp_all [Setup.seats, State.trough, h.sound.troughs_length]
  have may := opened.mayAct h.valid
  obtain ⟨u, later, draw, bare, others, outcome⟩ := (h.after leads).stowAll may opened.held
  have now := (h.after leads).after later
  have running : u.phase ≠ .over := outcome.elim (·.phase ▸ nofun) (·.1.phase ▸ nofun)
  obtain ⟨card, top⟩ := now.sound.top running h.valid.display_pos
  have paid :=
    now.pays_of_all may.seated bare (fun seat other => (others seat other).trans (empty seat)) top
  rcases outcome with may | ⟨_, stalled⟩
  · exact (gains_of_pays may top paid).back (leads.trans later) (draw.trans opened.drawPile)
  · exact (stalled
      (claimable_iff.mpr ⟨_, now.sound.troughs_length ▸ may.seated, _, _, top, paid⟩)).elim

/-! ## Letting rounds pass -/

/-- Some claim is right, or it clears the troughs, or they go into a new round unchanged. -/
theorem Playing.pass (h : Playing g shuffle s) (search : s.phase = .search) :
    Gains g shuffle s ∨
      ∃ t, Leads g shuffle s t ∧ Opened g s t ∧ ∀ seat, t.trough seat = s.trough seat := by
  obtain ⟨player, may⟩ := h.sound.searcher h.valid search
  obtain ⟨card, top⟩ := h.sound.top (search ▸ nofun) h.valid.display_pos
  by_cases paid : pays g.variant.joker (s.trough player) card
  · exact .inl (gains_of_pays may top paid)
  have leads : Leads g shuffle s _ := .head (.wrong may top paid) .refl
  have ⟨rest, display⟩ := missed_wrongClaim (g := g) (player := player) top
  rw [rest] at leads
  by_cases all : g.variant.keep = .all
  · obtain ⟨t, later, opened, troughs⟩ := (h.after leads).getReady rfl
    refine .inr ⟨t, leads.trans later, { opened with display := opened.display.trans display },
      fun seat => (troughs seat).trans ?_⟩
    by_cases seated : seat ∈ g.seats <;>
      simp [carried, divide, endSearch, all, seated, State.trough]
  · exact .inl (((h.after leads).gains_of_clearing ⟨rfl, rfl, (all · |>.elim)⟩).back leads rfl)

/-- A player who can pay gets to claim, at the latest in the next round that they open. -/
theorem Playing.gains_in_turn (h : Playing g shuffle s) (search : s.phase = .search) {slot card}
    (top : (s.pile slot).head? = some card) (paid : pays g.variant.joker (s.trough player) card)
    (wait : Nat) (opens : (s.round + wait) % g.players = player) : Gains g shuffle s := by
  induction wait using Nat.strongRecOn generalizing s with | _ wait ih
  obtain gains | ⟨t, leads, opened, troughs⟩ := h.pass search
  · exact gains
  have top := (getD_congr opened.display slot []).trans top
  rw [← troughs] at paid
  refine Gains.back ?_ leads opened.drawPile
  match wait with
  | 0 => exact gains_of_pays (opens ▸ opened.mayAct h.valid) top paid
  | wait + 1 =>
    exact ih wait (Nat.lt_succ_self _) (h.after leads) opened.phase top paid
      (by rw [opened.round, Nat.add_right_comm]; exact opens)

theorem Playing.gains_of_claimable (h : Playing g shuffle s) (search : s.phase = .search)
    (can : claimable g s) : Gains g shuffle s := by
  obtain ⟨seat, seated, slot, card, top, paid⟩ := claimable_iff.mp can
  rw [h.sound.troughs_length] at seated
  have : s.round ≤ g.players * s.round := Nat.le_mul_of_pos_left _ h.valid.players_pos
  refine h.gains_in_turn search top paid (g.players * s.round - s.round + seat) ?_
  rw [← Nat.add_assoc, Nat.add_sub_cancel' this, Nat.mul_add_mod, Nat.mod_eq_of_lt seated]

/-! ## The whole argument -/

theorem Playing.gains_of_opened (h : Playing g shuffle s) (leads : Leads g shuffle s t)
    (opened : Opened g s t) : Gains g shuffle s := by
  obtain ⟨u, later, draw, bare, _, outcome⟩ :=
    (h.after leads).stowAll (opened.mayAct h.valid) opened.held
  have now := (h.after leads).after later
  refine Gains.back ?_ (leads.trans later) (draw.trans opened.drawPile)
  rcases outcome with may | ⟨clearing, _⟩
  · exact now.gains_of_claimable may.phase ((now.live.hopeful may.phase).resolve_left bare)
  · exact now.gains_of_clearing clearing

theorem Playing.gains (h : Playing g shuffle s) : Gains g shuffle s :=
  match phase : s.phase with
  | .over => ⟨s, .refl, .inl phase⟩
  | .tidy => (h.getReady phase).elim fun _ ⟨leads, opened, _⟩ => h.gains_of_opened leads opened
  | .search => (h.pass phase).elim id fun ⟨_, leads, opened, _⟩ => h.gains_of_opened leads opened

theorem Playing.ends (h : Playing g shuffle s) : ∃ t, Leads g shuffle s t ∧ t.phase = .over := by
  induction size : s.drawPile.length using Nat.strongRecOn generalizing s with | _ _ ih
  obtain ⟨t, leads, over | shorter⟩ := h.gains
  · exact ⟨t, leads, over⟩
  · exact (ih _ (size ▸ shorter) (h.after leads) rfl).imp fun _ => And.imp_left leads.trans

theorem Reachable.ends (h : Reachable g shuffle s) (valid : g.ValidWith shuffle)
    (fair : shuffle.Permutes) : ∃ actions t, play g shuffle s actions = .ok t ∧ t.phase = .over :=
  have ⟨t, leads, over⟩ := Playing.ends ⟨valid.1, fair, h.sound valid fair, h.live valid fair⟩
  leads.play.imp fun _ played => ⟨t, played, over⟩

end Pearls
