import Lemmas.Whistle.Valid

/-! What a move leaves alone, and how to prove a fact about a move one hop at a time. -/

namespace Whistle
variable {g : Setup} {s t u : State} {seat : Seat} {length : Nat} {jump : Bool}

theorem takeApples_keeps {P : State → Prop}
    (apple : ∀ space s, P s → P (takeApple g seat space s).state) :
    ∀ (spaces : List Nat) {s : State}, P s → P (takeApples g seat spaces s).state
  | [], _, h => h
  | _ :: later, _, h => takeApples_keeps apple later (apple _ _ h)

theorem jumps_keep {P : State → Prop} (hops : ∀ s, P s → P (hop g seat length true s).state) :
    ∀ (limit : Nat) {s : State}, P s → P (jumps g seat length limit s).state
  | 0, _, h => h
  | limit + 1, s, h => by
    unfold jumps
    split
    · exact jumps_keep hops limit (hops s h)
    · exact h

theorem move_keeps {P : State → Prop}
    (hops : ∀ length jump s, P s → P (hop g seat length jump s).state) (h : P s) :
    P (move g seat length s).state :=
  jumps_keep (hops _ _) _ (hops _ _ _ h)

theorem hop_positions : (hop g seat length jump s).state.positions =
    s.positions.set seat (ahead g (s.positionOf seat) length) := by
  refine takeApples_keeps (P := fun t => t.positions = _) (fun space t h => ?_) _ rfl
  simp only [takeApple]
  split <;> exact h

theorem hop_positionOf (seated : seat < s.positions.length) :
    (hop g seat length jump s).state.positionOf seat = ahead g (s.positionOf seat) length := by
  rw [State.positionOf, hop_positions, getD_set_self seated]

/-- From `s` to `t`, nothing changed but the feed boxes and one seat's piglet and apples. -/
structure OnlyMoved (seat : Seat) (s t : State) : Prop where
  active : t.active = s.active
  laid : t.laid = s.laid
  piglets : t.positions.length = s.positions.length
  positions : t.positions.eraseIdx seat = s.positions.eraseIdx seat
  apples : ∀ other, other ≠ seat → t.applesOf other = s.applesOf other

theorem OnlyMoved.refl : OnlyMoved seat s s := ⟨rfl, rfl, rfl, rfl, fun _ _ => rfl⟩

theorem OnlyMoved.trans (a : OnlyMoved seat s t) (b : OnlyMoved seat t u) : OnlyMoved seat s u :=
  ⟨b.active.trans a.active, b.laid.trans a.laid, b.piglets.trans a.piglets,
    b.positions.trans a.positions, fun other h => (b.apples other h).trans (a.apples other h)⟩

theorem takeApple_onlyMoved {space : Nat} : OnlyMoved seat s (takeApple g seat space s).state := by
  simp only [takeApple]
  split
  · exact ⟨rfl, rfl, rfl, rfl, fun _ h => getD_modify_other _ h⟩
  · exact .refl

theorem hop_onlyMoved : OnlyMoved seat s (hop g seat length jump s).state :=
  takeApples_keeps (fun _ _ h => h.trans takeApple_onlyMoved) _
    ⟨rfl, rfl, List.length_set, List.eraseIdx_set_eq, fun _ _ => rfl⟩

theorem move_onlyMoved : OnlyMoved seat s (move g seat length s).state :=
  move_keeps (fun _ _ _ h => h.trans hop_onlyMoved) .refl

/-- The piglets afterwards are the mover on its new space, and the others on their old ones. -/
theorem OnlyMoved.perm (moved : OnlyMoved seat s t) (seated : seat < s.positions.length) :
    t.positions.Perm (t.positionOf seat :: s.positions.eraseIdx seat) :=
  moved.positions ▸ perm_getD_cons_eraseIdx (moved.piglets ▸ seated)

/-- Of any measure of the piglets' spaces, only the mover's share changes. -/
theorem OnlyMoved.sum_map (moved : OnlyMoved seat s t) (seated : seat < s.positions.length)
    (f : Nat → Nat) :
    (t.positions.map f).sum + f (s.positionOf seat) =
      (s.positions.map f).sum + f (t.positionOf seat) := by
  rw [((moved.perm seated).map f).sum_nat, ((OnlyMoved.refl.perm seated).map f).sum_nat]
  simp only [List.map_cons, List.sum_cons]
  omega

theorem OnlyMoved.not_won (moved : OnlyMoved seat s t) {other : Seat} (differs : other ≠ seat)
    (h : ¬ HasWon g s other) : ¬ HasWon g t other := by
  rwa [HasWon, moved.apples other differs]

end Whistle
