/-! Facts about lists of numbers that Lean's library lacks. -/

namespace Whistle

theorem getD_of_lt {xs : List Nat} {i : Nat} (h : i < xs.length) : xs.getD i 0 = xs[i] := by
  simp [h]

theorem getD_mem {xs : List Nat} {i : Nat} (h : i < xs.length) : xs.getD i 0 ∈ xs := by
  simp [h]

theorem getD_set_self {xs : List Nat} {i x : Nat} (h : i < xs.length) :
    (xs.set i x).getD i 0 = x := by
  simp [h]

theorem getD_modify_self {xs : List Nat} {i : Nat} (f : Nat → Nat) (h : i < xs.length) :
    (xs.modify i f).getD i 0 = f (xs.getD i 0) := by
  simp [h]

theorem getD_modify_other {xs : List Nat} {i j : Nat} (f : Nat → Nat) (h : j ≠ i) :
    (xs.modify i f).getD j 0 = xs.getD j 0 := by
  simp [h.symm]

theorem sum_modify_succ : ∀ {xs : List Nat} {i : Nat}, i < xs.length →
    (xs.modify i (· + 1)).sum = xs.sum + 1
  | x :: xs, 0, _ => by simp; omega
  | x :: xs, i + 1, h => by
    simp [sum_modify_succ (Nat.lt_of_succ_lt_succ h), Nat.add_assoc]

theorem sum_modify_pred : ∀ {xs : List Nat} {i : Nat}, 0 < xs.getD i 0 →
    (xs.modify i (· - 1)).sum + 1 = xs.sum
  | [], _, h => by simp at h
  | x :: xs, 0, h => by simp at h ⊢; omega
  | x :: xs, i + 1, h => by
    simp [← sum_modify_pred (xs := xs) (i := i) h, Nat.add_assoc]

theorem modify_pred_le {most : Nat} : ∀ {xs : List Nat} {i : Nat}, (∀ x ∈ xs, x ≤ most) →
    ∀ x ∈ xs.modify i (· - 1), x ≤ most
  | [], _, _ => by simp
  | _ :: _, 0, h => by
    have ⟨head, tail⟩ := List.forall_mem_cons.1 h
    rw [List.modify_zero_cons]
    exact List.forall_mem_cons.2 ⟨Nat.le_trans (Nat.sub_le ..) head, tail⟩
  | _ :: _, _ + 1, h => by
    have ⟨head, tail⟩ := List.forall_mem_cons.1 h
    rw [List.modify_succ_cons]
    exact List.forall_mem_cons.2 ⟨head, modify_pred_le tail⟩

theorem sum_le_of_all_le {most : Nat} : ∀ {xs : List Nat}, (∀ x ∈ xs, x ≤ most) →
    xs.sum ≤ xs.length * most
  | [], _ => by simp
  | x :: xs, h => by
    have ⟨head, tail⟩ := List.forall_mem_cons.1 h
    have := sum_le_of_all_le tail
    simp [Nat.succ_mul]; omega

theorem exists_pos_of_sum_pos : ∀ {xs : List Nat}, 0 < xs.sum → ∃ i, i < xs.length ∧ 0 < xs.getD i 0
  | [], h => by simp at h
  | 0 :: xs, h =>
    have ⟨i, inside, pos⟩ := exists_pos_of_sum_pos (xs := xs) (by simpa using h)
    ⟨i + 1, Nat.succ_lt_succ inside, pos⟩
  | (_ + 1) :: _, _ => ⟨0, Nat.succ_pos _, Nat.succ_pos _⟩

/-- A list is one of its items and all the others. -/
theorem perm_getD_cons_eraseIdx : ∀ {xs : List Nat} {i : Nat}, i < xs.length →
    xs.Perm (xs.getD i 0 :: xs.eraseIdx i)
  | _ :: _, 0, _ => .refl _
  | x :: _, _ + 1, h =>
    ((perm_getD_cons_eraseIdx (Nat.lt_of_succ_lt_succ h)).cons x).trans (.swap ..)

theorem filter_range_eq_singleton {p : Nat → Bool} {w : Nat} (only : ∀ i, p i ↔ i = w) :
    ∀ {n : Nat}, w < n → (List.range n).filter p = [w] := by
  intro n h
  have : p = (· == w) := funext fun i => Bool.eq_iff_iff.2 (by simp [only])
  rw [this, List.filter_beq, List.count_range, if_pos h]
  rfl

theorem nodup_of_ascending {xs : List Nat} (h : xs.Pairwise (· < ·)) : xs.Nodup :=
  h.imp Nat.ne_of_lt

end Whistle
