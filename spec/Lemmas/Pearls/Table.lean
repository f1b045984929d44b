import Lemmas.Pearls.Sound

/-! What a sound table says of hands, the display and the winners, in the words of the theorems. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s : State} {seat : Seat} {spot : Nat}

theorem Sound.hand (h : Sound g shuffle s) (holds : s.held[seat]? = some (some spot)) :
    (∃ tile, s.hand seat = some { spot, tile }) ∧ s.lyingOn spot = none ∧
    (∀ other, s.held[other]? = some (some spot) → other = seat) ∧
    ∀ next step, apply g shuffle s (.dig seat next) ≠ .ok step := by
  have read {seat} (holds : s.held[seat]? = some (some spot)) :
      s.held.getD seat none = some spot := by
    simp [holds]
  obtain ⟨tile, there⟩ := Option.isSome_iff_exists.mp (h.held_tile _ _ (read holds))
  have full : s.hand seat = some { spot, tile } := hand_eq_some.mpr ⟨read holds, there⟩
  refine ⟨⟨tile, full⟩, if_pos (List.mem_of_getElem? holds),
    fun _ too => h.held_once _ _ _ (read too) (read holds), fun _ step accepted => ?_⟩
  have move := move_of_apply accepted
  generalize step.state = t at move
  cases move with
  | dig _ empty _ => cases full.symm.trans empty

theorem Sound.display (h : Sound g shuffle s) (running : s.phase ≠ .over) :
    s.display.length = g.variant.display ∧ none ∉ s.display :=
  ⟨(List.length_map _).trans h.piles_length, fun gap =>
    have ⟨pile, mem, empty⟩ := List.mem_map.mp gap
    h.full running pile mem (List.head?_eq_none_iff.mp empty)⟩

theorem best_ne_nil (measure) {seats : List Seat} (h : seats ≠ []) : best measure seats ≠ [] := by
  have h : seats.map measure ≠ [] := by simpa using h
  obtain ⟨seat, mem, top⟩ := List.mem_map.mp (List.max_mem h)
  refine List.ne_nil_of_mem (List.mem_filter.mpr ⟨mem, List.all_eq_true.mpr fun other mem => ?_⟩)
  exact decide_eq_true (top ▸ List.le_max_of_mem (List.mem_map_of_mem mem))

theorem result_cases (valid : g.Valid) :
    if s.phase = .over then
      ∃ outcome, result g s = some outcome ∧ outcome.winners ≠ [] ∧
        ∀ winner ∈ outcome.winners,
          winner ∈ g.seats ∧ ∀ seat ∈ g.seats, score g s seat ≤ score g s winner
    else result g s = none := by
  split
  next over =>
    have leaders :=
      best_ne_nil (score g s) (List.ne_nil_of_mem (List.mem_range.mpr valid.players_pos))
    have ⟨somebody, lead⟩ : winners g s ≠ [] ∧ winners g s ⊆ best (score g s) g.seats := by
      unfold winners
      cases g.variant.tieBreak
      · exact ⟨leaders, fun _ => id⟩
      · exact ⟨best_ne_nil _ leaders, List.filter_sublist.subset⟩
    exact ⟨_, if_pos over, somebody, fun _ wins => by simpa [best] using lead wins⟩
  next running => exact if_neg running

end Pearls
