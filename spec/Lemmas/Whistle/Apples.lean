import Lemmas.Whistle.Move

/-! Apples only go from a feed box to a seat, and some are left as long as nobody has won. -/

namespace Whistle
variable {g : Setup} {s : State} {seat : Seat} {length : Nat} {jump : Bool}

/-- Every apple is with a seat or in a feed box, and no seat has more than it needs. -/
structure Counted (g : Setup) (apples boxes : List Nat) : Prop where
  seats : apples.length = g.players
  feedBoxes : boxes.length = g.variant.feedBoxes.length
  total : apples.sum + boxes.sum = g.variant.allApples
  capped : ∀ seat, apples.getD seat 0 ≤ g.variant.applesToWin

theorem Counted.after_apple (counted : Counted g s.apples s.boxes) (plays : seat < g.players)
    (space : Nat) :
    Counted g (takeApple g seat space s).state.apples (takeApple g seat space s).state.boxes := by
  have seated : seat < s.apples.length := counted.seats ▸ plays
  simp only [takeApple]
  split
  next h =>
    refine ⟨by simpa using counted.seats, by simpa using counted.feedBoxes, ?_, fun other => ?_⟩
    · have := sum_modify_pred h.1
      have := counted.total
      simp only [sum_modify_succ seated]
      omega
    · by_cases same : other = seat
      · rw [same, getD_modify_self _ seated]
        exact Nat.lt_of_not_le h.2
      · rw [getD_modify_other _ same]
        exact counted.capped other
  next => exact counted

theorem Counted.after_hop (counted : Counted g s.apples s.boxes) (plays : seat < g.players) :
    Counted g (hop g seat length jump s).state.apples (hop g seat length jump s).state.boxes :=
  takeApples_keeps (P := fun t => Counted g t.apples t.boxes)
    (fun space _ h => h.after_apple plays space) _ counted

theorem Counted.after_move (counted : Counted g s.apples s.boxes) (plays : seat < g.players) :
    Counted g (move g seat length s).state.apples (move g seat length s).state.boxes :=
  move_keeps (P := fun t => Counted g t.apples t.boxes) (fun _ _ _ h => h.after_hop plays) counted

theorem apples_le_of_no_winner (valid : g.Valid) (seats : s.apples.length = g.players)
    (racing : ∀ seat, ¬ HasWon g s seat) :
    s.apples.sum ≤ g.variant.piglets * (g.variant.applesToWin - 1) := by
  refine Nat.le_trans (sum_le_of_all_le fun apples h => ?_)
    (Nat.mul_le_mul_right _ (seats ▸ valid.players_le))
  obtain ⟨seat, inside, rfl⟩ := List.getElem_of_mem h
  exact getD_of_lt inside ▸ Nat.le_sub_one_of_lt (Nat.lt_of_not_le (racing seat))

/-- The feed box on `space` has an apple. -/
def Stocked (g : Setup) (boxes : List Nat) (space : Nat) : Prop :=
  space ∈ g.variant.feedBoxes ∧ 0 < boxes.getD (g.variant.feedBoxes.idxOf space) 0

theorem Counted.exists_stocked (counted : Counted g s.apples s.boxes) (valid : g.Valid)
    (racing : ∀ seat, ¬ HasWon g s seat) : ∃ space, Stocked g s.boxes space := by
  have := apples_le_of_no_winner valid counted.seats racing
  have := valid.apples.2.2
  have := counted.total
  have ⟨box, inside, left⟩ := exists_pos_of_sum_pos (xs := s.boxes) (by omega)
  rw [counted.feedBoxes] at inside
  exact ⟨_, List.getElem_mem inside, by rwa [valid.boxes_nodup.idxOf_getElem]⟩

theorem sum_takeFromFullest {boxes : List Nat} (left : 0 < boxes.sum) :
    (takeFromFullest boxes).sum + 1 = boxes.sum := by
  have ⟨box, inside, pos⟩ := exists_pos_of_sum_pos left
  obtain ⟨most, isMax⟩ := Option.isSome_iff_exists.1 (List.isSome_max?_of_mem (getD_mem inside))
  have ⟨there, greatest⟩ := List.max?_eq_some_iff.1 isMax
  apply sum_modify_pred
  rw [isMax, Option.getD_some, getD_of_lt (List.idxOf_lt_length_of_mem there), List.getElem_idxOf]
  exact Nat.lt_of_lt_of_le pos (greatest _ (getD_mem inside))

theorem repeat_takeFromFullest {boxes : List Nat} : ∀ {n : Nat}, n ≤ boxes.sum →
    (Nat.repeat takeFromFullest n boxes).length = boxes.length ∧
      n + (Nat.repeat takeFromFullest n boxes).sum = boxes.sum
  | 0, _ => ⟨rfl, Nat.zero_add _⟩
  | n + 1, enough => by
    have ⟨length, sum⟩ := repeat_takeFromFullest (Nat.le_of_succ_le enough)
    have := sum_takeFromFullest (boxes := Nat.repeat takeFromFullest n boxes) (by omega)
    exact ⟨(List.length_modify ..).trans length, by rw [Nat.repeat]; omega⟩

theorem no_winner_first (valid : g.Valid) (seat : Seat) : ¬ HasWon g (usualStart g) seat := by
  refine Nat.not_le.2 ?_
  by_cases given : seat < g.players ∧ seat < g.variant.headStart.length
  · simpa [State.applesOf, usualStart, headStartOf, given.1] using
      valid.headStart.2 _ (getD_mem given.2)
  · have : (usualStart g).applesOf seat = 0 := by
      simp only [State.applesOf, usualStart, List.getD_eq_getElem?_getD, List.getElem?_map]
      by_cases plays : seat < g.players
      · simp [plays, headStartOf, show ¬ seat < g.variant.headStart.length by omega]
      · simp [plays]
    exact this ▸ valid.goal_pos

theorem counted_first (valid : g.Valid) : Counted g (usualStart g).apples (usualStart g).boxes := by
  have seats : (usualStart g).apples.length = g.players := by simp [usualStart]
  have few := Nat.lt_of_le_of_lt (apples_le_of_no_winner valid seats (no_winner_first valid))
    valid.apples.2.2
  have ⟨length, sum⟩ := repeat_takeFromFullest (n := (usualStart g).apples.sum)
    (boxes := .replicate g.variant.feedBoxes.length g.variant.applesPerBox)
    (List.sum_replicate_nat ▸ Nat.le_of_lt few)
  exact ⟨seats, length.trans List.length_replicate, sum.trans List.sum_replicate_nat,
    fun seat => Nat.le_of_not_le (no_winner_first valid seat)⟩

end Whistle
