import Lemmas.Whistle.Invariant

/-!
Every game ends. Pick a feed box that has an apple. Each move takes an apple from some box, or
else brings a piglet nearer to this one, and every third action at least is a move.
-/

namespace Whistle
variable {g : Setup} {s t u : State} {seat : Seat} {box length : Nat} {jump : Bool}

/-- The spaces that lie between a piglet and the next time it reaches `box`. -/
def gap (g : Setup) (box space : Nat) : Nat :=
  if space < box then box - space - 1 else box + g.variant.track - space - 1

theorem gap_lt {space : Nat} (onRing : box < g.variant.track) :
    gap g box space < g.variant.track := by
  unfold gap
  split <;> omega

theorem ahead_eq {start : Nat} (near : start + length < 2 * g.variant.track) :
    ahead g start length =
      if start + length < g.variant.track then start + length
      else start + length - g.variant.track := by
  unfold ahead
  split
  · exact Nat.mod_eq_of_lt ‹_›
  · rw [Nat.mod_eq_sub_mod (by omega), Nat.mod_eq_of_lt (by omega)]

/-- A hop that does not meet a feed box ends nearer to it. -/
theorem gap_ahead {start : Nat} (valid : g.Valid) (isBox : box ∈ g.variant.feedBoxes)
    (onRing : start < g.variant.track) (missed : box ∉ boxesMet g start length) :
    gap g box (ahead g start length) + length = gap g box start := by
  have boxOnRing := valid.box_lt isBox
  have small := gap_lt (space := start) boxOnRing
  have reaches : ahead g start (gap g box start + 1) = box := by
    rw [ahead_eq (by omega), gap]
    split <;> split <;> omega
  have short : length ≤ gap g box start := Nat.le_of_not_lt fun long => missed <|
    List.mem_filter.2 ⟨List.mem_map.2 ⟨_, List.mem_range'_1.2 (by omega), reaches⟩, by simpa⟩
  rw [ahead_eq (by omega)]
  unfold gap at short ⊢
  clear reaches small
  split at short <;> split <;> split <;> omega

/-- A piglet takes an apple on its way, or nothing changes. Then, unless it has won, the boxes
on its way are empty. -/
theorem takeApples_cases : ∀ (spaces : List Nat) (s : State),
    (takeApples g seat spaces s).state.boxes.sum < s.boxes.sum ∨
      (takeApples g seat spaces s).state = s ∧
        (¬ HasWon g s seat → ∀ space ∈ spaces, ¬ Stocked g s.boxes space)
  | [], _ => .inr ⟨rfl, fun _ => nofun⟩
  | space :: later, s => by
    have rest := takeApples_cases later (takeApple g seat space s).state
    simp only [takeApples, Step.andThen, takeApple] at rest ⊢
    split at rest
    next taken =>
      have := sum_modify_pred taken.1
      rw [if_pos taken]
      rcases rest with fewer | ⟨same, _⟩
      · exact .inl (Nat.lt_trans fewer (Nat.le_of_eq this))
      · exact .inl (by rw [same]; exact Nat.le_of_eq this)
    next empty =>
      rw [if_neg empty]
      exact rest.imp_right fun ⟨same, others⟩ => ⟨same, fun hungry =>
        List.forall_mem_cons.2 ⟨fun stocked => empty ⟨stocked.2, hungry⟩, others hungry⟩⟩

theorem hop_boxes_le : (hop g seat length jump s).state.boxes.sum ≤ s.boxes.sum :=
  (takeApples_cases ..).elim Nat.le_of_lt fun same => Nat.le_of_eq (congrArg (·.boxes.sum) same.1)

/-- From `s` to `t` an apple was taken, or else the mover came nearer to `box`. -/
def Gained (g : Setup) (seat : Seat) (box : Nat) (s t : State) : Prop :=
  t.boxes.sum < s.boxes.sum ∨
    t.boxes = s.boxes ∧ t.apples = s.apples ∧
      gap g box (t.positionOf seat) < gap g box (s.positionOf seat)

/-- The mover has a piglet on the ring, and an apple in `box` to go for. -/
structure Hungry (g : Setup) (seat : Seat) (box : Nat) (s : State) : Prop where
  seated : seat < s.positions.length
  onRing : s.positionOf seat < g.variant.track
  racing : ¬ HasWon g s seat
  stocked : Stocked g s.boxes box

theorem Hungry.hop_gains (hungry : Hungry g seat box s) (valid : g.Valid) (moves : 0 < length) :
    Gained g seat box s (hop g seat length jump s).state := by
  refine (takeApples_cases ..).imp_right fun ⟨same, empty⟩ =>
    ⟨congrArg (·.boxes) same, congrArg (·.apples) same, ?_⟩
  have := gap_ahead valid hungry.stocked.1 hungry.onRing
    fun met => empty hungry.racing box met hungry.stocked
  rw [hop_positionOf hungry.seated]
  omega

theorem Hungry.move_gains (hungry : Hungry g seat box s) (valid : g.Valid) (moves : 0 < length) :
    Gained g seat box s (move g seat length s).state := by
  have jumpMoves : 0 < jumpLength g length := by unfold jumpLength; split <;> omega
  let P t := seat < t.positions.length ∧ t.positionOf seat < g.variant.track ∧ Gained g seat box s t
  have landed {length jump t} (seated : seat < t.positions.length)
      (gained : Gained g seat box s (hop g seat length jump t).state) :
      P (hop g seat length jump t).state :=
    ⟨Nat.lt_of_lt_of_eq seated hop_onlyMoved.piglets.symm,
      hop_positionOf seated ▸ valid.ahead_lt .., gained⟩
  refine (jumps_keep (P := P) ?_ _ (landed hungry.seated (hungry.hop_gains valid moves))).2.2
  intro t ⟨seated, onRing, gained⟩
  apply landed seated
  rcases gained with fewer | ⟨boxes, apples, nearer⟩
  · exact .inl (Nat.lt_of_le_of_lt hop_boxes_le fewer)
  · have still : Hungry g seat box t :=
      ⟨seated, onRing, by rw [HasWon, State.applesOf, apples]; exact hungry.racing,
        boxes ▸ hungry.stocked⟩
    exact (still.hop_gains valid jumpMoves).imp (boxes ▸ ·)
      fun ⟨b, a, n⟩ => ⟨b.trans boxes, a.trans apples, Nat.lt_trans n nearer⟩

/-- No more moves than this are left, while `box` has an apple. -/
def movesLeft (g : Setup) (box : Nat) (s : State) : Nat :=
  (s.boxes.sum - 1) * (g.players * g.variant.track) + (s.positions.map (gap g box)).sum + 1

theorem Stocked.sum_pos {boxes : List Nat} (stocked : Stocked g boxes box) : 0 < boxes.sum :=
  sum_modify_pred stocked.2 ▸ Nat.succ_pos _

theorem Sound.movesLeft_le (sound : Sound g s) (valid : g.Valid) (stocked : Stocked g s.boxes box) :
    movesLeft g box s ≤ s.boxes.sum * (g.players * g.variant.track) := by
  have gaps := sum_le_of_all_le (xs := s.positions.map (gap g box)) (most := g.variant.track - 1)
    (List.forall_mem_map.2 fun _ _ => Nat.le_sub_one_of_lt (gap_lt (valid.box_lt stocked.1)))
  rw [List.length_map, sound.placed.piglets] at gaps
  have := Nat.mul_lt_mul_of_pos_left (Nat.sub_one_lt_of_lt valid.track_pos) valid.players_pos
  obtain ⟨n, sum⟩ := Nat.exists_eq_add_one.2 stocked.sum_pos
  rw [movesLeft, sum, Nat.add_sub_cancel, Nat.succ_mul]
  omega

/-- No more actions than this are left, while `box` has an apple. -/
def actionsLeft (g : Setup) (box : Nat) (s : State) : Nat :=
  3 * movesLeft g box s - match s.phase with | .decide => 0 | .lay => 1 | .guess | .over => 2

theorem AfterMove.table (after : AfterMove g seat s t) :
    t.positions = s.positions ∧ t.boxes = s.boxes := by
  cases after <;> exact ⟨rfl, rfl⟩

theorem Sound.fewer_actions (sound : Sound g s) (valid : g.Valid) (next : Next g s t)
    (going : t.phase ≠ .over) (stocked : Stocked g s.boxes box) :
    ∃ other, Stocked g t.boxes other ∧ actionsLeft g other t < actionsLeft g box s := by
  have soundAfter := sound.next valid next
  have racing := sound.racing next.not_over
  cases next with
  | lay phase | whistle phase | endTurn phase =>
    exact ⟨box, stocked, by simp only [actionsLeft, movesLeft, phase, lay, whistle, endTurn]; omega⟩
  | @guess mover card length _ phase moves number after =>
    suffices ∃ other, Stocked g t.boxes other ∧ movesLeft g other t < movesLeft g box s from
      this.imp fun _ => And.imp_right fun _ => by simp only [actionsLeft, phase]; omega
    have seated : mover < s.positions.length := sound.placed.piglets ▸ sound.plays valid moves
    have hungry : Hungry g mover box (showCard g card s) :=
      ⟨seated, sound.placed.onRing _ (getD_mem seated), racing mover, stocked⟩
    have ⟨positions, boxes⟩ := after.table
    rcases hungry.move_gains valid (valid.card_pos number) with fewer | ⟨same, _, nearer⟩
    · have ⟨other, left⟩ := soundAfter.counted.exists_stocked valid (soundAfter.racing going)
      have := soundAfter.movesLeft_le valid left
      have : t.boxes.sum * (g.players * g.variant.track) ≤ (s.boxes.sum - 1) * _ :=
        Nat.mul_le_mul_right _ (Nat.le_sub_one_of_lt (boxes ▸ fewer))
      exact ⟨other, left, by rw [movesLeft.eq_1 g box]; omega⟩
    · have same : t.boxes = s.boxes := boxes.trans same
      have gaps := (@move_onlyMoved g (showCard g card s) mover length).sum_map seated (gap g box)
      rw [← positions, show (showCard g card s).positions = s.positions from rfl] at gaps
      exact ⟨box, same ▸ stocked, by simp only [movesLeft, same]; omega⟩

theorem Sound.length_le (valid : g.Valid) : ∀ {actions : List Action} {s : State} {box : Nat},
    Sound g s → Stocked g s.boxes box → play g s actions = .ok u →
    actions.length ≤ actionsLeft g box s
  | [], _, _, _, _, _ => Nat.zero_le _
  | [_], _, _, _, _, _ => by simp only [actionsLeft, movesLeft, List.length]; split <;> omega
  | _ :: _ :: _, _, _, sound, stocked, played => by
    have ⟨_, accepted, rest⟩ := play_cons played
    have ⟨_, second, _⟩ := play_cons rest
    have next := next_of_apply accepted
    have ⟨_, left, fewer⟩ := sound.fewer_actions valid next (next_of_apply second).not_over stocked
    exact Nat.lt_of_le_of_lt (Sound.length_le valid (sound.next valid next) left rest) fewer

theorem game_length_le (valid : g.Valid) {actions : List Action}
    (played : play g (firstState g) actions = .ok s) :
    actions.length ≤ 3 * (g.variant.allApples * (g.players * g.variant.track)) := by
  have sound := sound_first valid
  have ⟨box, stocked⟩ := sound.counted.exists_stocked valid (sound.racing valid.not_over)
  have length := Sound.length_le valid sound stocked played
  have := sound.movesLeft_le valid stocked
  have := Nat.mul_le_mul_right (g.players * g.variant.track)
    (sound.counted.total ▸ Nat.le_add_left .. : (firstState g).boxes.sum ≤ g.variant.allApples)
  unfold actionsLeft at length
  omega

theorem Reachable.can_finish (reachable : Reachable g s) (valid : g.Valid) :
    ∃ actions t, play g s actions = .ok t ∧ t.phase = .over :=
  have ⟨past, played⟩ := reachable
  onward _ past played (Nat.lt_add_left _ (Nat.lt_succ_self _))
where
  onward : ∀ (left : Nat) (past : List Action) {s : State}, play g (firstState g) past = .ok s →
      3 * (g.variant.allApples * (g.players * g.variant.track)) < past.length + left →
      ∃ actions t, play g s actions = .ok t ∧ t.phase = .over
    | 0, _, _, played, long => absurd (game_length_le valid played) (Nat.not_le.2 long)
    | left + 1, past, s, played, long => by
      by_cases over : s.phase = .over
      · exact ⟨[], s, rfl, over⟩
      have sound := Reachable.sound ⟨past, played⟩ valid
      have ⟨action, legal⟩ := List.exists_mem_of_ne_nil _ (mt sound.legal_eq_nil.1 over)
      have ⟨step, accepted⟩ := (sound.legal_iff valid action).1 legal
      have ⟨later, t, rest, ended⟩ := onward left (past ++ [action]) (s := step.state)
        (by simp only [play_append played, play, accepted]) (by simp; omega)
      exact ⟨action :: later, t, by simp only [play, accepted, rest], ended⟩

end Whistle
