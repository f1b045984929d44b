import Rules.Whistle
import Lemmas.Whistle.Lists

/-! The parts of a valid set-up that the proofs use, each under a name. -/

namespace Whistle

theorem mem_racingSpaces {v : Variant} {space : Nat} :
    space ∈ v.racingSpaces ↔ space < v.track ∧ space ∉ v.feedBoxes := by
  simp [Variant.racingSpaces]

/-- The first state of a game without a situation. -/
def usualStart (g : Setup) : State :=
  let apples := (List.range g.players).map (headStartOf g.variant.headStart)
  let fullBoxes := List.replicate g.variant.feedBoxes.length g.variant.applesPerBox
  ⟨.lay, g.firstPlayer, g.starts, apples, Nat.repeat takeFromFullest apples.sum fullBoxes, [], none⟩

theorem firstState_usual {g : Setup} (usual : g.situation = {}) : firstState g = usualStart g := by
  rw [firstState, usual]; rfl

namespace Setup.Valid
variable {g : Setup} (valid : g.Valid)
include valid

theorem board : g.variant.ValidBoard := valid.1.1
theorem cards : g.variant.ValidCards := valid.1.2.2.1
theorem apples : g.variant.ValidApples := valid.1.2.2.2.1
theorem headStart : g.variant.ValidHeadStart := valid.1.2.2.2.2
theorem seats : g.ValidSeats := valid.2.1
theorem starts : g.ValidStarts := valid.2.2.1
theorem spares : g.ValidSpares := valid.2.2.2.1
theorem situation : g.situation ≠ {} → g.ValidSituation := valid.2.2.2.2

theorem track_pos : 0 < g.variant.track := Nat.lt_of_succ_lt valid.board.1.1
theorem players_pos : 0 < g.players := Nat.lt_of_succ_lt valid.seats.1.1
theorem players_le : g.players ≤ g.variant.piglets := valid.seats.1.2
theorem goal_pos : 0 < g.variant.applesToWin := valid.apples.1.1
theorem boxes_nodup : g.variant.feedBoxes.Nodup := nodup_of_ascending valid.board.2.2.1

theorem not_over : (firstState g).phase ≠ .over :=
  if usual : g.situation = {} then firstState_usual usual ▸ nofun else (valid.situation usual).2

theorem box_lt {box : Nat} (h : box ∈ g.variant.feedBoxes) : box < g.variant.track :=
  valid.board.2.2.2 box h

theorem card_pos {card : Nat} (h : card ∈ g.variant.cards) : 0 < card :=
  (valid.cards.2.2.1 card h).1

theorem card_lt {card : Nat} (h : card ∈ g.variant.cards) : card < g.variant.track :=
  Nat.lt_of_le_sub_one valid.track_pos (valid.cards.2.2.1 card h).2

theorem leftOf_lt (seat : Seat) : leftOf g.players seat < g.players :=
  Nat.mod_lt _ valid.players_pos

theorem ahead_lt (start length : Nat) : ahead g start length < g.variant.track :=
  Nat.mod_lt _ valid.track_pos

end Setup.Valid
end Whistle
