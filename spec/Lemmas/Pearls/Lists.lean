/-! Facts about lists that Lean's own library lacks. -/

namespace Pearls

variable {α β : Type}

theorem getD_set {l : List α} {i j : Nat} {a d : α} :
    (l.set i a).getD j d = if i = j ∧ i < l.length then a else l.getD j d := by
  simp only [List.getD_eq_getElem?_getD, List.getElem?_set]
  by_cases same : i = j <;> by_cases inside : j < l.length <;> simp [same, inside]

theorem getD_replicate {n i : Nat} {a : α} : (List.replicate n a).getD i a = a := by
  simp only [List.getD_eq_getElem?_getD, List.getElem?_replicate]
  split <;> rfl

theorem getD_map (f : α → β) (l : List α) (i : Nat) (d : α) :
    (l.map f).getD i (f d) = f (l.getD i d) := by
  simp [List.getD_eq_getElem?_getD]

theorem lt_of_getD_ne {l : List α} {i : Nat} {d : α} (h : l.getD i d ≠ d) : i < l.length :=
  Nat.lt_of_not_le fun beyond => h (by simp [beyond])

theorem getD_mem {l : List α} {i : Nat} {d : α} (h : l.getD i d ≠ d) : l.getD i d ∈ l := by
  simp [lt_of_getD_ne h]

theorem exists_getD_of_mem {l : List α} {a : α} (d : α) (h : a ∈ l) :
    ∃ i < l.length, l.getD i d = a := by
  obtain ⟨i, inside, rfl⟩ := List.getElem_of_mem h
  exact ⟨i, inside, by simp [inside]⟩

theorem set_getD_self (l : List α) (i : Nat) (d : α) : l.set i (l.getD i d) = l := by
  by_cases inside : i < l.length
  · simp [inside]
  · exact List.set_eq_of_length_le (by omega)

/-- If two lists look alike through `f`, so do their items. -/
theorem getD_congr {f : α → β} {l m : List α} (h : l.map f = m.map f) (i : Nat) (d : α) :
    f (l.getD i d) = f (m.getD i d) := by
  rw [← getD_map f, h, getD_map]

theorem map_eq_of_getD {f : α → β} {l m : List α} (length : l.length = m.length) (d : α)
    (h : ∀ i < m.length, f (l.getD i d) = f (m.getD i d)) : l.map f = m.map f :=
  List.ext_getElem (by simpa using length) fun i _ inside => by
    rw [List.length_map] at inside
    simpa [inside, length] using h i inside

/-- Replacing one of several lists exchanges its items for the new ones. -/
theorem count_flatten_set [BEq α] {l : List (List α)} {i : Nat} (inside : i < l.length)
    (new : List α) (x : α) :
    (l.set i new).flatten.count x + (l.getD i []).count x = l.flatten.count x + new.count x := by
  induction l generalizing i with
  | nil => cases inside
  | cons head tail ih =>
    cases i with
    | zero => simp only [List.set, List.flatten_cons, List.count_append, List.getD_cons_zero]; omega
    | succ i =>
      have := ih (Nat.lt_of_succ_lt_succ inside)
      simp only [List.set, List.flatten_cons, List.count_append, List.getD_cons_succ]; omega

/-- Emptying a place takes out just the item that was there. -/
theorem perm_filterMap_set_none {l : List (Option α)} {i : Nat} {a : α}
    (h : l.getD i none = some a) : (l.filterMap id).Perm (a :: (l.set i none).filterMap id) := by
  induction l generalizing i with
  | nil => cases h
  | cons head tail ih =>
    match i, head with
    | 0, _ => cases h; exact .refl _
    | i + 1, none => exact ih (i := i) h
    | i + 1, some b => exact ((ih (i := i) h).cons b).trans (.swap ..)

theorem mem_filterMap_id {l : List (Option α)} {a : α} :
    a ∈ l.filterMap id ↔ ∃ i, l.getD i none = some a := by
  simp only [List.mem_filterMap, id, exists_eq_right]
  exact ⟨fun h => (exists_getD_of_mem none h).imp fun _ => And.right,
    fun ⟨_, h⟩ => h ▸ getD_mem (h ▸ nofun)⟩

theorem perm_eraseIdx (l : List α) (i : Nat) : (l[i]?.toList ++ l.eraseIdx i).Perm l := by
  induction l generalizing i with
  | nil => exact .refl _
  | cons head tail ih =>
    cases i with
    | zero => exact .refl _
    | succ i => exact List.perm_middle.trans ((ih i).cons head)

end Pearls
