import Lemmas.Pearls.Sound

/-! No round is hopeless: there is always a pearl to find, a card to win or a tile to come back. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t : State} {player : Seat}

/-- A search is worth going on with. -/
def Hopeful (g : Setup) (s : State) : Prop :=
  pearlLeft s ∨ claimable g s

/-- A seat has tiles that it must return before the next round. -/
def Owes (g : Setup) (s : State) (seat : Seat) : Prop :=
  seat ∈ s.waiting ∧ MustReturn g s seat

structure Live (g : Setup) (s : State) : Prop where
  hope : s.phase ≠ .over → Hopeful g s ∨ s.phase = .tidy ∧ ∃ seat, Owes g s seat
  waits : s.phase = .tidy → s.waiting ≠ []

theorem Live.hopeful (h : Live g s) (search : s.phase = .search) : Hopeful g s :=
  (h.hope (search ▸ nofun)).resolve_right fun ⟨tidy, _⟩ => nomatch search.symm.trans tidy

theorem Hopeful.live (h : Hopeful g s) (search : s.phase = .search) : Live g s :=
  ⟨fun _ => .inl h, fun tidy => nomatch search.symm.trans tidy⟩

theorem seats_ne_nil (seated : player < g.players) : g.seats ≠ [] :=
  List.ne_nil_of_mem (List.mem_range.mpr seated)

theorem Hopeful.mono (h : Hopeful g s) (tiles : s.looseTiles ⊆ t.looseTiles)
    (troughs : t.troughs = s.troughs) (display : t.display = s.display) : Hopeful g t := by
  refine h.imp (fun left => ?_) (by simp only [claimable, troughs, display, imp_self])
  obtain ⟨tile, mem, pearl⟩ := pearlLeft_iff.mp left
  exact pearlLeft_iff.mpr ⟨tile, tiles mem, pearl⟩

/-- What a wrong claim leaves: the round is over, and only covered cards and a stack can differ. -/
structure Missed (g : Setup) (s t : State) : Prop where
  rest : t = { endSearch g s g.seats with piles := t.piles, stacks := t.stacks }
  display : t.display = s.display

theorem missed_wrongClaim {slot card} (top : (s.pile slot).head? = some card) :
    Missed g s (wrongClaim g s player slot).state := by
  refine forfeit_cases g _ player slot (fun lost _ _ => ⟨rfl, ?_⟩) ⟨rfl, rfl⟩
  have : (s.pile slot ++ [lost]).head? = (s.piles.map List.head?).getD slot [].head? := by
    rw [getD_map, ← State.pile, List.head?_append, top]; rfl
  exact List.map_set.trans ((congrArg _ this).trans (set_getD_self ..))

theorem kept_of_none_returned {keep} (h : (divide g s player keep).returned = []) :
    (divide g s player keep).kept = s.trough player := by
  have parts := divide_perm g s player keep
  rw [h, List.append_nil] at parts
  cases keep with
  | none => revert h; simp only [divide]; split <;> simp +contextual
  | some index =>
    revert parts
    simp only [divide]
    cases (s.trough player)[index]? <;> simp +contextual

theorem MustReturn.returned (must : MustReturn g s player) {keep}
    (named : Option.all (mayName g s player) keep) : (divide g s player keep).returned ≠ [] := by
  match keep, must with
  | none, .inl ⟨bound, full⟩ => simp [divide, bound, full]
  | some _, .inl ⟨bound, _⟩ => simp [mayName, bound] at named
  | none, .inr ⟨one, many⟩ => simp [divide, one, List.ne_nil_of_length_pos (Nat.lt_of_succ_lt many)]
  | some index, .inr ⟨_, many⟩ =>
    refine List.ne_nil_of_length_pos ?_
    simp only [divide, List.length_eraseIdx]
    split <;> omega

/-- Whoever gets ready either returns a pearl, or changes nothing that matters. -/
theorem Live.hope_tidyUp (h : Live g s) (sound : Sound g shuffle s) (tidy : s.phase = .tidy) {keep}
    (named : Option.all (mayName g s player) keep) :
    Hopeful g (tidyUp s player (divide g s player keep)) ∨
      ∃ seat, Owes g (tidyUp s player (divide g s player keep)) seat := by
  have loose := (sound.looseTiles_tidyUp player keep).symm.subset
  by_cases nothing : (divide g s player keep).returned = []
  · have troughs : (tidyUp s player (divide g s player keep)).troughs = s.troughs := by
      rw [tidyUp, kept_of_none_returned nothing]; exact set_getD_self ..
    rcases h.hope (tidy ▸ nofun) with hopeful | ⟨_, seat, waits, must⟩
    · exact .inl (hopeful.mono (fun _ mem => loose (List.mem_append_left _ mem)) troughs rfl)
    · have other : seat ≠ player := by
        rintro rfl
        exact must.returned named nothing
      refine .inr ⟨seat, by simp [tidyUp, waits, other], ?_⟩
      rw [MustReturn, State.trough, troughs]
      exact must.imp_left (And.imp_left fun bound => by simp [tidyUp, bound])
  · obtain ⟨tile, mem⟩ := List.exists_mem_of_ne_nil _ nothing
    refine .inl (.inl (pearlLeft_iff.mpr ⟨tile, loose (List.mem_append_right _ mem), ?_⟩))
    rintro rfl
    exact sound.trough_no_mud player ((divide_perm ..).subset (List.mem_append_right _ mem))

theorem Live.move (h : Live g s) (sound : Sound g shuffle s) (valid : g.Valid)
    (fair : shuffle.Permutes) {action} (move : Move g shuffle s action t) : Live g t := by
  cases move with
  | dig may _ _ | putBack may _ => exact Hopeful.live (h.hopeful may.phase) may.phase
  | @stow player hand may _ _ =>
    refine checkStall_cases g _ (Hopeful.live · may.phase) fun _ _ =>
      ⟨fun _ => .inr ⟨rfl, player, List.mem_range.mpr may.seated, .inl ⟨?_, ?_⟩⟩,
        fun _ => seats_ne_nil may.seated⟩
    · simp [endSearch]
    · simp [endSearch, intoTrough, State.trough, sound.troughs_length, may.seated]
  | @right player slot card may top paid =>
    obtain ⟨_, mem, _⟩ := pearl_of_pays (valid.asks_pearls (sound.top_mem top)) paid
    refine refill_cases g _ slot (fun _ _ _ => ?_)
      fun _ => ⟨fun running => (running rfl).elim, nofun⟩
    refine ⟨fun _ => .inr ⟨rfl, player, List.mem_range.mpr may.seated,
      .inl ⟨?_, List.ne_nil_of_mem mem⟩⟩, fun _ => seats_ne_nil may.seated⟩
    simp [takePile, endSearch, Setup.seats, List.nodup_range.mem_erase_iff]
  | @wrong player slot card may top _ =>
    have ⟨rest, display⟩ := missed_wrongClaim (g := g) (player := player) top
    rw [rest]
    exact ⟨fun _ => .inl ((h.hopeful may.phase).mono (fun _ => id) rfl display),
      fun _ => seats_ne_nil may.seated⟩
  | ready may _ named =>
    have hope := h.hope_tidyUp sound may.phase named
    refine checkAllReady_cases g shuffle _ (fun nobody => Hopeful.live ?_ rfl)
      fun somebody => ⟨fun _ => hope.imp_right (⟨may.phase, ·⟩), fun _ => somebody⟩
    exact (hope.resolve_right fun ⟨_, waits, _⟩ => List.ne_nil_of_mem waits nobody).mono
      (newHeap_perm fair).symm.subset rfl rfl

theorem live_firstState (valid : g.ValidWith shuffle) (fair : shuffle.Permutes) :
    Live g (firstState g shuffle) := by
  rcases valid.first with usual | ⟨⟨-, -, -, -, -, -, ⟨waits, -⟩, -⟩, -, hope⟩
  · have ⟨tile, mem, pearl⟩ := valid.1.has_pearl
    rw [usual]
    exact Hopeful.live (.inl (pearlLeft_iff.mpr ⟨tile, (newHeap_perm fair).symm.subset mem, pearl⟩))
      rfl
  · exact ⟨fun _ => hope.imp_right fun ⟨seat, owes⟩ =>
      ⟨waits.mp (List.ne_nil_of_mem owes.1), seat, owes⟩, waits.mpr⟩

/-- What every move preserves on a sound table, holds in every reachable state. -/
theorem Reachable.induct {P : State → Prop} (h : Reachable g shuffle s)
    (valid : g.ValidWith shuffle) (fair : shuffle.Permutes) (first : P (firstState g shuffle))
    (next : ∀ {s action t}, P s → Sound g shuffle s → Move g shuffle s action t → P t) : P s :=
  h.elim fun _ played => And.right <| play_preserves (P := fun s => Sound g shuffle s ∧ P s)
    (fun ⟨sound, holds⟩ move => ⟨sound.move valid.1 fair move, next holds sound move⟩)
    ⟨sound_firstState valid fair, first⟩ played

theorem Reachable.live (h : Reachable g shuffle s) (valid : g.ValidWith shuffle)
    (fair : shuffle.Permutes) : Live g s :=
  h.induct valid fair (live_firstState valid fair) fun live sound => live.move sound valid.1 fair

end Pearls
