import Rules.Whistle.Move

/-!
# whistle: the standard board

Nothing here is a rule. These are the terms of the theorem that, on the standard board, nobody
finds a feed box empty.
-/

namespace Whistle

/-- The standard game's ring, piglets, cards and goal, with no head start. -/
def OnStandardBoard (v : Variant) : Prop :=
  v.track = 24 ∧ v.feedBoxes = [0, 12] ∧ v.piglets = 4 ∧ v.cards = [1, 2, 3, 4, 5, 6] ∧
  v.applesToWin = 4 ∧ v.headStart = []
deriving Decidable

/-- How many times the hops among these events pass or land on a feed box. -/
def boxVisits (g : Setup) : List Event → Nat
  | [] => 0
  | .moved _ start landing _ :: later =>
    let length := (landing + g.variant.track - start) % g.variant.track
    (boxesMet g start length).length + boxVisits g later
  | _ :: later => boxVisits g later

end Whistle
