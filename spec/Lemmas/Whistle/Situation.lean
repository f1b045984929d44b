import Lemmas.Whistle.Invariant

/-! Every reachable state keeps the invariants, and so a game can begin in it. -/

namespace Whistle
variable {g h : Setup} {s t : State} {seat : Seat} {length : Nat}

/-- What the invariants say beyond `Sound`. No other proof needs it. -/
structure Orderly (g : Setup) (s : State) : Prop where
  boxes : ∀ apples ∈ s.boxes, apples ≤ g.variant.applesPerBox
  revealed : s.revealed.Sublist g.variant.cards
  decides : s.phase = .decide → s.revealed ≠ []
  gathered : s.phase = .over → s.revealed = []

theorem orderly_first (valid : g.Valid) : Orderly g (firstState g) := by
  by_cases usual : g.situation = {}
  · rw [firstState_usual usual]
    refine ⟨?_, List.nil_sublist _, nofun, nofun⟩
    simp only [usualStart]
    generalize List.sum (α := Nat) _ = taken
    induction taken with
    | zero => exact fun _ full => Nat.le_of_eq (List.eq_of_mem_replicate full)
    | succ _ before => exact modify_pred_le before
  · obtain ⟨-, ⟨-, boxes, -⟩, -, -, -, faceUp, -, decides, gathered⟩ := (valid.situation usual).1
    exact ⟨boxes, faceUp.1, decides, gathered⟩

theorem move_orderly {most : Nat} (boxes : ∀ apples ∈ s.boxes, apples ≤ most) :
    (∀ apples ∈ (move g seat length s).state.boxes, apples ≤ most) ∧
      (move g seat length s).state.revealed = s.revealed := by
  let P (t : State) := (∀ apples ∈ t.boxes, apples ≤ most) ∧ t.revealed = s.revealed
  refine move_keeps (P := P) (fun _ _ _ before => takeApples_keeps (P := P) ?_ _ before)
    ⟨boxes, rfl⟩
  intro space t before
  simp only [takeApple]
  split
  · exact ⟨modify_pred_le before.1, before.2⟩
  · exact before

theorem Orderly.next (orderly : Orderly g s) (sound : Sound g s) (next : Next g s t) :
    Orderly g t := by
  cases next with
  | lay | whistle => exact ⟨orderly.boxes, orderly.revealed, nofun, nofun⟩
  | endTurn => exact ⟨orderly.boxes, List.nil_sublist _, nofun, nofun⟩
  | @guess mover card length _ phase _ _ after shown =>
    have ⟨boxes, revealed⟩ := @move_orderly g (showCard g card s) mover length _ orderly.boxes
    cases after with
    | won | passed => exact ⟨boxes, List.nil_sublist _, nofun, fun _ => rfl⟩
    | goesOn =>
      have ⟨laid, held, down⟩ := (if_pos phase).mp sound.laid
      obtain rfl : laid = card := by simpa [down] using shown
      have up : laid ∈ (showCard g laid s).revealed := by simp [showCard, (mem_hand.1 held).1]
      have sub : (showCard g laid s).revealed.Sublist g.variant.cards := List.filter_sublist
      rw [← revealed] at up sub
      exact ⟨boxes, sub, fun _ => List.ne_nil_of_mem up, nofun⟩

theorem Sound.oneWinner (sound : Sound g s) : OneWinner g s := by
  have won (seat) : s.applesOf seat = g.variant.applesToWin ↔ HasWon g s seat :=
    ⟨fun same => Nat.le_of_eq same.symm, Nat.le_antisymm (sound.counted.capped seat)⟩
  unfold OneWinner
  split
  next over =>
    have ⟨winner, plays, only⟩ := sound.won over
    rw [List.countP_eq_length_filter, filter_range_eq_singleton (by simpa [won] using only) plays]
    rfl
  next going => simpa [won] using fun seat _ => sound.racing going seat

theorem Sound.invariants (sound : Sound g s) (orderly : Orderly g s) : Invariants g s := by
  have ⟨seats, boxes, total, capped⟩ := sound.counted
  have ⟨piglets, onRing, alone⟩ := sound.placed
  refine ⟨⟨sound.active, piglets, seats, boxes⟩, ⟨fun _ there => ?_, orderly.boxes, total⟩, onRing,
    fun space _ => alone space, sound.oneWinner, ⟨orderly.revealed, unspent_iff.1 sound.unspent⟩,
    by simpa only [mem_hand, and_assoc] using sound.laid, orderly.decides, orderly.gathered⟩
  obtain ⟨seat, inside, rfl⟩ := List.getElem_of_mem there
  exact getD_of_lt inside ▸ capped seat

theorem Reachable.invariants (reachable : Reachable g s) (valid : g.Valid) : Invariants g s :=
  (reachable.sound valid).invariants <| reachable.induct (orderly_first valid)
    fun before orderly => orderly.next (before.sound valid)

theorem Setup.Valid.with (valid : g.Valid) {situation : Situation}
    (begins : Setup.ValidSituation { g with situation }) : Setup.Valid { g with situation } :=
  ⟨valid.1, valid.seats, valid.starts, valid.spares, fun _ => begins⟩

set_option smartUnfolding false in
/-- Only the first state depends on the situation. -/
theorem Setup.Alike.same_rules (same : Setup.Alike g h) :
    apply h = apply g ∧ view h = view g ∧ toAct h = toAct g ∧ legalActions h = legalActions g := by
  rw [same]
  exact ⟨rfl, rfl, rfl, rfl⟩

theorem Reachable.resumes (reachable : Reachable g s) (valid : g.Valid) (going : s.phase ≠ .over) :
    (startFrom g s).Valid ∧ firstState (startFrom g s) = s ∧
      apply (startFrom g s) = apply g ∧ view (startFrom g s) = view g :=
  have ⟨applies, views, _⟩ := Setup.Alike.same_rules (g := g) (h := startFrom g s) rfl
  ⟨valid.with ⟨reachable.invariants valid, going⟩, rfl, applies, views⟩

end Whistle
