import Lemmas.Whistle.Move

/-!
A jump chain ends, because within a lap's worth of jumps the piglet would be back on the space
that it left. So a racing space never holds two piglets.
-/

namespace Whistle
variable {g : Setup} {s t : State} {seat : Seat} {length : Nat} {jump : Bool}

/-- Each seat has a piglet on the ring, and no racing space holds two piglets. -/
structure Placed (g : Setup) (positions : List Nat) : Prop where
  piglets : positions.length = g.players
  onRing : ∀ space ∈ positions, space < g.variant.track
  alone : ∀ space, space ∉ g.variant.feedBoxes → (g.spares ++ positions).count space ≤ 1

theorem placed_first (valid : g.Valid) : Placed g g.starts where
  piglets := valid.starts.1
  onRing space h := valid.box_lt (valid.starts.2.1 space h)
  alone space racing := by
    rw [List.count_append, List.count_eq_zero.2 (mt (valid.starts.2.1 space) racing)]
    exact List.nodup_iff_count.1 (nodup_of_ascending valid.spares.2.1) space

/-- The mover could not stay on `space`. -/
def Blocked (g : Setup) (s : State) (seat : Seat) (space : Nat) : Prop :=
  space ∉ g.variant.feedBoxes ∧ space ∈ otherPiglets g s seat

theorem OnlyMoved.blocked (moved : OnlyMoved seat s t) : Blocked g t seat = Blocked g s seat := by
  unfold Blocked otherPiglets
  rw [moved.positions]

theorem OnlyMoved.count (moved : OnlyMoved seat s t) (seated : seat < s.positions.length)
    (space : Nat) : (g.spares ++ t.positions).count space =
      (otherPiglets g s seat).count space + if t.positionOf seat = space then 1 else 0 := by
  simp [otherPiglets, (moved.perm seated).count_eq, List.count_cons, Nat.add_assoc]

theorem Placed.not_blocked (placed : Placed g s.positions) (seated : seat < s.positions.length) :
    ¬ Blocked g s seat (s.positionOf seat) := fun ⟨racing, taken⟩ => by
  have alone := placed.alone _ racing
  rw [OnlyMoved.refl.count seated, if_pos rfl] at alone
  have := List.count_pos_iff.2 taken
  omega

theorem ahead_ahead {start a b : Nat} : ahead g (ahead g start a) b = ahead g start (a + b) := by
  simp [ahead, Nat.add_assoc]

/-- If `n` jumps would lead to a free space, then no limit from `n` on cuts the chain short. -/
theorem jumps_end (valid : g.Valid) : ∀ (n : Nat) {s : State}, seat < s.positions.length →
    s.positionOf seat < g.variant.track →
    ¬ Blocked g s seat (ahead g (s.positionOf seat) (n * length)) →
    ¬ MustJump g (jumps g seat length n s).state seat ∧
      ∀ limit, n ≤ limit → jumps g seat length limit s = jumps g seat length n s
  | 0, s, _, onRing, free => by
    have stays : ¬ MustJump g s seat := by
      simpa [ahead, Nat.mod_eq_of_lt onRing, Blocked, MustJump] using free
    exact ⟨stays, fun | 0, _ => rfl | _ + 1, _ => if_neg stays⟩
  | n + 1, s, seated, _, free => by
    have moved := @hop_onlyMoved g s seat length true
    have ⟨ends, same⟩ := jumps_end valid n (moved.piglets ▸ seated)
      (hop_positionOf seated ▸ valid.ahead_lt ..)
      (by rwa [moved.blocked, hop_positionOf seated, ahead_ahead, Nat.add_comm, ← Nat.succ_mul])
    constructor
    · unfold jumps
      split <;> assumption
    · intro | limit + 1, enough => simp only [jumps, Step.andThen, same limit (by omega)]

/-- Fewer than `track` jumps lead back to the space where the move began. -/
theorem jumps_return {start : Nat} (onRing : start < g.variant.track)
    (short : length < g.variant.track) :
    ∃ n, n ≤ g.variant.track ∧ ahead g start (length + n * jumpLength g length) = start := by
  unfold jumpLength ahead
  split
  · obtain ⟨n, track⟩ := Nat.exists_eq_add_one.2 (Nat.zero_lt_of_lt short)
    refine ⟨n, by omega, ?_⟩
    rw [Nat.add_comm length, ← Nat.succ_mul, Nat.succ_eq_add_one, ← track,
      Nat.add_mul_mod_self_left, Nat.mod_eq_of_lt onRing]
  · refine ⟨g.variant.track - length, by omega, ?_⟩
    rw [Nat.mul_one, Nat.add_sub_cancel' (Nat.le_of_lt short), Nat.add_mod_right,
      Nat.mod_eq_of_lt onRing]

theorem Placed.move_ends (placed : Placed g s.positions) (valid : g.Valid)
    (plays : seat < g.players) (card : length ∈ g.variant.cards) :
    ¬ MustJump g (move g seat length s).state seat ∧
      ∀ limit, g.variant.track ≤ limit →
        (hop g seat length false s).andThen (jumps g seat (jumpLength g length) limit) =
          move g seat length s := by
  have seated : seat < s.positions.length := placed.piglets ▸ plays
  have moved := @hop_onlyMoved g s seat length false
  have onRing : s.positionOf seat < g.variant.track := placed.onRing _ (getD_mem seated)
  have ⟨n, few, back⟩ := jumps_return onRing (valid.card_lt card)
  have ⟨ends, same⟩ := jumps_end (length := jumpLength g length) valid n (moved.piglets ▸ seated)
    (hop_positionOf seated ▸ valid.ahead_lt ..)
    (by rw [moved.blocked, hop_positionOf seated, ahead_ahead, back]
        exact placed.not_blocked seated)
  simp only [move, Step.andThen, same _ few]
  exact ⟨ends, fun limit enough => by rw [same limit (Nat.le_trans few enough)]⟩

theorem hop_onRing (valid : g.Valid) (onRing : ∀ space ∈ s.positions, space < g.variant.track) :
    ∀ space ∈ (hop g seat length jump s).state.positions, space < g.variant.track := by
  intro space h
  rw [hop_positions] at h
  rcases List.mem_or_eq_of_mem_set h with h | rfl
  · exact onRing _ h
  · exact valid.ahead_lt ..

theorem Placed.after_move (placed : Placed g s.positions) (valid : g.Valid)
    (plays : seat < g.players) (card : length ∈ g.variant.cards) :
    Placed g (move g seat length s).state.positions where
  piglets := move_onlyMoved.piglets.trans placed.piglets
  onRing := move_keeps (P := fun t => ∀ space ∈ t.positions, space < g.variant.track)
    (fun _ _ _ => hop_onRing valid) placed.onRing
  alone space racing := by
    have seated : seat < s.positions.length := placed.piglets ▸ plays
    have moved := @move_onlyMoved g s seat length
    have before := placed.alone space racing
    rw [OnlyMoved.refl.count seated] at before
    rw [moved.count seated]
    split
    next landed =>
      have free : ¬ Blocked g _ seat _ := (placed.move_ends valid plays card).1
      rw [moved.blocked, landed] at free
      rw [List.count_eq_zero.2 fun taken => free ⟨racing, taken⟩]
      exact Nat.le_refl _
    next => omega

end Whistle
