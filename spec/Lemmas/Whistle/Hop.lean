import Lemmas.Whistle.Move

/-! What a single hop does at the feed boxes that it meets. -/

namespace Whistle
variable {g : Setup} {s : State} {seat : Seat} {length : Nat} {jump : Bool}

theorem boxVisits_append (a b : List Event) :
    boxVisits g (a ++ b) = boxVisits g a + boxVisits g b := by
  induction a with
  | nil => exact (Nat.zero_add _).symm
  | cons event _ rest =>
    cases event <;> simp only [List.cons_append, boxVisits, rest, Nat.add_assoc]

theorem boxVisits_takeApples : ∀ (spaces : List Nat) (s : State),
    boxVisits g (takeApples g seat spaces s).events = 0
  | [], _ => rfl
  | _ :: later, _ => by
    simp only [takeApples, Step.andThen, boxVisits_append, boxVisits_takeApples later, takeApple]
    split <;> rfl

theorem boxVisits_hop : boxVisits g (hop g seat length jump s).events =
    (boxesMet g (s.positionOf seat) ((ahead g (s.positionOf seat) length + g.variant.track -
      s.positionOf seat) % g.variant.track)).length := by
  simp only [hop, Step.andThen, List.singleton_append, boxVisits, boxVisits_takeApples,
    Nat.add_zero]

theorem hop_no_box (met : boxesMet g (s.positionOf seat) length = []) :
    (hop g seat length jump s).state.apples = s.apples ∧
      (hop g seat length jump s).state.boxes = s.boxes := by
  simp only [hop, Step.andThen, met, takeApples, and_self]

theorem hop_one_box {space box : Nat} (met : boxesMet g (s.positionOf seat) length = [space])
    (index : g.variant.feedBoxes.idxOf space = box) (left : 0 < s.boxes.getD box 0)
    (hungry : ¬ HasWon g s seat) :
    (hop g seat length jump s).state.apples = s.apples.modify seat (· + 1) ∧
      (hop g seat length jump s).state.boxes = s.boxes.modify box (· - 1) := by
  simp only [hop, Step.andThen, met, takeApples, takeApple, index]
  split
  next => exact ⟨rfl, rfl⟩
  next refused => exact absurd ⟨left, hungry⟩ refused

theorem hop_of_won (won : HasWon g s seat) :
    (hop g seat length jump s).state.applesOf seat = s.applesOf seat := by
  refine takeApples_keeps (P := fun t => t.applesOf seat = s.applesOf seat)
    (fun _ t same => ?_) _ rfl
  rwa [takeApple, if_neg fun h => h.2 (by rwa [HasWon, same])]

end Whistle
