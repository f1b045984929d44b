import Lemmas.Whistle.Hop
import Lemmas.Whistle.Invariant

/-!
On the standard board, nobody finds a feed box empty. A piglet eats from the two boxes in turn,
so the difference between them follows from how many piglets are on the ring's far half. That
difference is small, and two apples at least are left in all.
-/

namespace Whistle
variable {g : Setup} {s t : State} {seat : Seat} {length : Nat} {jump : Bool}

namespace OnStandardBoard
variable {v : Variant} (board : OnStandardBoard v)
include board

theorem track : v.track = 24 := board.1
theorem boxes : v.feedBoxes = [0, 12] := board.2.1
theorem piglets : v.piglets = 4 := board.2.2.1
theorem cards : v.cards = [1, 2, 3, 4, 5, 6] := board.2.2.2.1
theorem goal : v.applesToWin = 4 := board.2.2.2.2.1
theorem noHeadStart : v.headStart = [] := board.2.2.2.2.2

end OnStandardBoard

/-- 1 for a space from the second feed box on, and 0 for a space before it. -/
def far (space : Nat) : Nat := if space < 12 then 0 else 1

theorem standard_hops (board : OnStandardBoard g.variant) :
    ∀ start, start < 24 → ∀ length, length ≤ 6 →
    (ahead g start length + g.variant.track - start) % g.variant.track = length ∧
    (boxesMet g start length = [] ∧ far (ahead g start length) = far start ∨
      boxesMet g start length = [12] ∧ far start = 0 ∧ far (ahead g start length) = 1 ∨
      boxesMet g start length = [0] ∧ far start = 1 ∧ far (ahead g start length) = 0) := by
  unfold boxesMet ahead
  rw [board.track, board.boxes]
  decide +kernel

/-- Two piglets at most start on each box. -/
theorem far_starts (valid : g.Valid) (board : OnStandardBoard g.variant) :
    (g.starts.map far).sum ≤ 2 ∧ g.players ≤ (g.starts.map far).sum + 2 := by
  have ⟨length, onBoxes, even⟩ := valid.starts
  rw [board.boxes] at onBoxes even
  have counts : (g.starts.map far).sum = g.starts.count 12 ∧
      g.starts.count 0 + g.starts.count 12 = g.starts.length := by
    clear length even
    generalize g.starts = starts at onBoxes
    induction starts with
    | nil => exact ⟨rfl, rfl⟩
    | cons space _ rest =>
      have ⟨head, tail⟩ := List.forall_mem_cons.1 onBoxes
      have := rest tail
      obtain rfl | rfl : space = 0 ∨ space = 12 := by simpa using head
      all_goals simp [far]; omega
  have near (h : 0 < g.starts.count 0) := even 0 (List.count_pos_iff.1 h) 12 (by decide)
  have away (h : 0 < g.starts.count 12) := even 12 (List.count_pos_iff.1 h) 0 (by decide)
  have := board.piglets ▸ valid.players_le
  omega

/-- The first box is as far ahead of the second as the far half has gained piglets. -/
def Balanced (g : Setup) (positions boxes : List Nat) : Prop :=
  boxes.getD 0 0 + (g.starts.map far).sum = boxes.getD 1 0 + (positions.map far).sum

/-- What holds between the hops of a move. -/
structure Underway (g : Setup) (seat : Seat) (s : State) : Prop where
  plays : seat < g.players
  piglets : s.positions.length = g.players
  onRing : ∀ space ∈ s.positions, space < g.variant.track
  counted : Counted g s.apples s.boxes
  others : ∀ other, other ≠ seat → ¬ HasWon g s other
  balanced : ¬ HasWon g s seat → Balanced g s.positions s.boxes

theorem Underway.seated (under : Underway g seat s) : seat < s.positions.length :=
  under.piglets ▸ under.plays

theorem Underway.position_lt (under : Underway g seat s) (board : OnStandardBoard g.variant) :
    s.positionOf seat < 24 :=
  board.track ▸ under.onRing _ (getD_mem under.seated)

variable (valid : g.Valid) (board : OnStandardBoard g.variant)
include valid board

/-- The box that a piglet will reach next has an apple. -/
theorem Underway.stocked (under : Underway g seat s) (hungry : ¬ HasWon g s seat) :
    (far (s.positionOf seat) = 0 → 0 < s.boxes.getD 1 0) ∧
      (far (s.positionOf seat) = 1 → 0 < s.boxes.getD 0 0) := by
  have seated := under.seated
  have eaten := apples_le_of_no_winner valid under.counted.seats fun other =>
    if same : other = seat then same ▸ hungry else under.others other same
  have plenty := valid.apples.2.2
  have total := under.counted.total
  have two := under.counted.feedBoxes
  have balanced := under.balanced hungry
  have starts := far_starts valid board
  have others := sum_le_of_all_le (xs := (s.positions.eraseIdx seat).map far) (most := 1)
    (List.forall_mem_map.2 fun _ _ => by unfold far; split <;> omega)
  rw [List.length_map, List.length_eraseIdx_of_lt seated, under.piglets] at others
  rw [Balanced, ((OnlyMoved.refl.perm seated).map far).sum_nat, List.map_cons,
    List.sum_cons] at balanced
  simp only [Variant.allApples, board.boxes, board.piglets, board.goal, List.length]
    at eaten plenty total two
  have : s.boxes.sum = s.boxes.getD 0 0 + s.boxes.getD 1 0 :=
    match s.boxes, two with | [_, _], _ => rfl
  have := under.plays
  omega

theorem Underway.hop_eats (under : Underway g seat s) (hungry : ¬ HasWon g s seat)
    (short : length ≤ 6) :
    (hop g seat length jump s).state.applesOf seat =
        s.applesOf seat + (boxesMet g (s.positionOf seat) length).length ∧
      Balanced g (hop g seat length jump s).state.positions
        (hop g seat length jump s).state.boxes := by
  have halves := (@hop_onlyMoved g s seat length jump).sum_map under.seated far
  rw [hop_positionOf under.seated] at halves
  have stocked := under.stocked valid board hungry
  have balanced := under.balanced hungry
  have two : s.boxes.length = 2 := under.counted.feedBoxes.trans (congrArg _ board.boxes)
  have seated : seat < s.apples.length := under.counted.seats ▸ under.plays
  unfold Balanced at balanced ⊢
  rcases (standard_hops board _ (under.position_lt board) length short).2 with
    ⟨met, _⟩ | ⟨met, half, _⟩ | ⟨met, half, _⟩
  · have ⟨apples, boxes⟩ := hop_no_box (jump := jump) met
    rw [State.applesOf, apples, boxes, met]
    exact ⟨rfl, by omega⟩
  · have ⟨apples, boxes⟩ :=
      hop_one_box (jump := jump) (box := 1) met (by rw [board.boxes]; rfl) (stocked.1 half) hungry
    rw [State.applesOf, apples, boxes, met, getD_modify_self _ seated,
      getD_modify_other _ (by decide), getD_modify_self _ (by omega)]
    exact ⟨rfl, by omega⟩
  · have ⟨apples, boxes⟩ :=
      hop_one_box (jump := jump) (box := 0) met (by rw [board.boxes]; rfl) (stocked.2 half) hungry
    rw [State.applesOf, apples, boxes, met, getD_modify_self _ seated,
      getD_modify_self _ (by omega), getD_modify_other _ (by decide)]
    exact ⟨rfl, by omega⟩

/-- The step gave the mover an apple at each visit to a box, until it had enough. -/
def Fed (g : Setup) (seat : Seat) (s : State) (step : Step State Event) : Prop :=
  Underway g seat step.state ∧
    step.state.applesOf seat = min g.variant.applesToWin (s.applesOf seat + boxVisits g step.events)

omit valid board in
theorem Fed.andThen {step : Step State Event} {next : State → Step State Event}
    (first : Fed g seat s step) (later : Fed g seat step.state (next step.state)) :
    Fed g seat s (step.andThen next) := by
  refine ⟨later.1, ?_⟩
  simp only [Step.andThen, boxVisits_append, later.2, first.2]
  omega

theorem Underway.hop_feeds (under : Underway g seat s) (short : length ≤ 6) :
    Fed g seat s (hop g seat length jump s) := by
  have moved := @hop_onlyMoved g s seat length jump
  have counted := under.counted.after_hop (length := length) (jump := jump) under.plays
  have onward balanced : Underway g seat (hop g seat length jump s).state :=
    ⟨under.plays, moved.piglets.trans under.piglets, hop_onRing valid under.onRing, counted,
      fun other h => moved.not_won h (under.others other h), balanced⟩
  have capped : (hop g seat length jump s).state.applesOf seat ≤ _ := counted.capped seat
  rw [Fed, boxVisits_hop, (standard_hops board _ (under.position_lt board) length short).1]
  by_cases won : HasWon g s seat
  · have same := hop_of_won (length := length) (jump := jump) won
    exact ⟨onward fun hungry => absurd (by rwa [HasWon, same]) hungry,
      by unfold HasWon at won; omega⟩
  · have ⟨eaten, balanced⟩ := under.hop_eats (jump := jump) valid board won short
    exact ⟨onward fun _ => balanced, by omega⟩

theorem Underway.jumps_feed (short : length ≤ 6) : ∀ (limit : Nat) {s : State},
    Underway g seat s → Fed g seat s (jumps g seat length limit s)
  | 0, _, under => ⟨under, (Nat.min_eq_right (under.counted.capped seat)).symm⟩
  | limit + 1, _, under => by
    unfold jumps
    split
    · have first := under.hop_feeds (jump := true) valid board short
      exact first.andThen (Underway.jumps_feed short limit first.1)
    · exact ⟨under, (Nat.min_eq_right (under.counted.capped seat)).symm⟩

theorem Underway.move_feeds (under : Underway g seat s) (card : length ∈ g.variant.cards) :
    Fed g seat s (move g seat length s) := by
  have short : length ≤ 6 :=
    (by decide : ∀ card ∈ [1, 2, 3, 4, 5, 6], card ≤ 6) _ (board.cards ▸ card)
  have first := under.hop_feeds (jump := false) valid board short
  exact first.andThen (first.1.jumps_feed valid board (by unfold jumpLength; split <;> omega) _)

omit valid board in
theorem Sound.underway (sound : Sound g s) (going : s.phase ≠ .over) (plays : seat < g.players)
    (balanced : Balanced g s.positions s.boxes) : Underway g seat s :=
  ⟨plays, sound.placed.piglets, sound.placed.onRing, sound.counted,
    fun other _ => sound.racing going other, fun _ => balanced⟩

omit valid in
theorem balanced_first : Balanced g (usualStart g).positions (usualStart g).boxes := by
  have none : ((List.range g.players).map (headStartOf [])).sum = 0 :=
    Nat.le_zero.1 (sum_le_of_all_le (most := 0) (List.forall_mem_map.2 fun _ _ => Nat.le_refl _))
  simp only [Balanced, usualStart, board.noHeadStart, board.boxes, none]
  rfl

theorem Reachable.balanced (reachable : Reachable g s) (usual : g.situation = {}) :
    s.phase ≠ .over → Balanced g s.positions s.boxes := by
  refine reachable.induct (P := fun s => s.phase ≠ .over → Balanced g s.positions s.boxes)
    (fun _ => firstState_usual usual ▸ balanced_first board)
    fun {s t} before balanced next going => ?_
  have sound := before.sound valid
  have was := next.not_over
  cases next with
  | lay | whistle | endTurn => exact balanced was
  | @guess mover card _ _ _ moves number after =>
    have under := sound.underway was (sound.plays valid moves) (balanced was)
    have shown : Underway g mover (showCard g card s) := { under with }
    have balanced := (shown.move_feeds valid board number).1.balanced
    cases after with
    | won => exact absurd rfl going
    | passed hungry | goesOn hungry => exact balanced hungry

theorem Reachable.move_feeds (reachable : Reachable g s) (usual : g.situation = {})
    (going : s.phase ≠ .over) (plays : seat < g.players) (card : length ∈ g.variant.cards) :
    Fed g seat s (move g seat length s) :=
  have balanced := reachable.balanced valid board usual going
  ((reachable.sound valid).underway going plays balanced).move_feeds valid board card

omit valid board in
/-- With six apples a box, 18 turns of wrong guesses leave each of four players with three. -/
theorem six_apples_run_out :
    ∃ s, Reachable (setUp { Variant.standard with applesPerBox := 6 } 4) s ∧
      s.phase = .lay ∧ s.boxes = [0, 0] := by
  let g := setUp { Variant.standard with applesPerBox := 6 } 4
  let actions : List Action := (List.range 18).flatMap fun turn =>
    [.lay (turn % 4) 1, .guess ((turn + 1) % 4) 6, .endTurn (turn % 4)]
  have : ∃ s ∈ (play g (firstState g) actions).toOption, s.phase = .lay ∧ s.boxes = [0, 0] := by
    decide +kernel
  have ⟨s, played, empty⟩ := this
  refine ⟨s, ⟨actions, ?_⟩, empty⟩
  change play g _ _ = _
  generalize play g (firstState g) actions = outcome at played
  cases outcome <;> cases played
  rfl

end Whistle
