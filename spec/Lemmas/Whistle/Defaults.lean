import Lemmas.Whistle.Valid

/-! The default options give a valid set-up, for every valid variant and number of players. -/

namespace Whistle
variable {v : Variant} {players : Nat}

/-- Dealt in rotation to `n` places, the places before the next one are a single item ahead. -/
theorem count_in_rotation {n : Nat} (places : 0 < n) : ∀ items : Nat, ∃ laps, ∀ i, i < n →
    (List.range items).countP (· % n == i) = laps + if i < items % n then 1 else 0
  | 0 => ⟨0, by simp⟩
  | items + 1 => by
    have ⟨laps, before⟩ := count_in_rotation places items
    have := Nat.mod_lt items places
    refine ⟨if items % n + 1 = n then laps + 1 else laps, fun i inside => ?_⟩
    rw [List.range_succ, List.countP_append, before i inside, ← Nat.mod_add_mod]
    simp only [List.countP_singleton, beq_iff_eq]
    generalize items % n = next at *
    by_cases wraps : next + 1 = n
    · rw [wraps, Nat.mod_self, if_pos rfl, if_neg (Nat.not_lt_zero _)]
      split <;> split <;> omega
    · rw [if_neg wraps, Nat.mod_eq_of_lt (by omega)]
      split <;> split <;> split <;> omega

theorem defaultStarts_valid (valid : v.ValidBoard) : (setUp v players).ValidStarts := by
  have boxes : 0 < v.feedBoxes.length := List.length_pos_iff.2 valid.2.1
  have onBoxes : ∀ space ∈ defaultStarts v players, space ∈ v.feedBoxes :=
    List.forall_mem_map.2 fun _ _ => getD_mem (Nat.mod_lt _ boxes)
  have ⟨laps, rotation⟩ := count_in_rotation boxes players
  have even (box) (isBox : box ∈ v.feedBoxes) :
      Between laps (laps + 1) ((defaultStarts v players).count box) := by
    obtain ⟨i, inside, rfl⟩ := List.getElem_of_mem isBox
    have : (defaultStarts v players).count v.feedBoxes[i] =
        (List.range players).countP (· % v.feedBoxes.length == i) := by
      rw [defaultStarts, List.count_eq_countP, List.countP_map]
      refine List.countP_congr fun seat _ => ?_
      simp only [Function.comp, getD_of_lt (Nat.mod_lt seat boxes), beq_iff_eq]
      exact List.getElem_inj (nodup_of_ascending valid.2.2.1)
    rw [this, rotation i inside]
    split <;> simp [Between]
  exact ⟨by simp [setUp, defaultStarts], onBoxes, fun space starts box isBox =>
    Nat.le_trans (even space (onBoxes _ starts)).2 (Nat.succ_le_succ (even box isBox).1)⟩

theorem spread_lt {racing spares k : Nat} (room : spares ≤ racing) (h : k < spares) :
    (2 * k + 1) * racing / (2 * spares) < racing :=
  Nat.div_lt_of_lt_mul (Nat.mul_lt_mul_of_pos_right (by omega) (by omega))

theorem spread_ascending {racing spares j k : Nat} (room : spares ≤ racing) (before : j < k)
    (h : k < spares) :
    (2 * j + 1) * racing / (2 * spares) < (2 * k + 1) * racing / (2 * spares) := by
  rw [Nat.lt_iff_add_one_le, ← Nat.add_div_right _ (by omega)]
  apply Nat.div_le_div_right
  have := Nat.mul_le_mul_right racing (show 2 * j + 1 + 2 ≤ 2 * k + 1 by omega)
  rw [Nat.add_mul _ 2] at this
  omega

theorem defaultSpares_valid (valid : v.ValidPiglets) (two : 2 ≤ players) :
    (setUp v players).ValidSpares := by
  have room : spareCount v players ≤ v.racingSpaces.length := by
    have := valid.2
    unfold spareCount
    split <;> omega
  have ascending : Ascending v.racingSpaces := List.pairwise_lt_range.filter _
  refine ⟨by simp [setUp, defaultSpares], List.pairwise_map.2 ?_,
    List.forall_mem_map.2 fun _ h => getD_mem (spread_lt room (List.mem_range.1 h))⟩
  refine List.pairwise_lt_range.imp_of_mem fun hj hk before => ?_
  rw [List.mem_range] at hj hk
  rw [getD_of_lt (spread_lt room hj), getD_of_lt (spread_lt room hk)]
  exact List.pairwise_iff_getElem.1 ascending _ _ _ _ (spread_ascending room before hk)

theorem setUp_valid (valid : v.Valid) (seats : Between 2 v.piglets players) :
    (setUp v players).Valid :=
  ⟨valid, ⟨seats, Nat.lt_of_succ_lt seats.1⟩, defaultStarts_valid valid.1,
    defaultSpares_valid valid.2.1 seats.1, (absurd rfl ·)⟩

end Whistle
