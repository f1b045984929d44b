import Rules.Whistle.Setup

/-!
# whistle: how a piglet moves

A move is one or more hops. Each rule here takes a state and gives a `Step`, written
`⟨next state, events⟩`.
-/

namespace Whistle

/-- W1: the space that lies `length` spaces clockwise from `start`. -/
def ahead (g : Setup) (start length : Nat) : Nat :=
  (start + length) % g.variant.track

/-- W10: the feed boxes that a hop passes or lands on, in the order met. The space that it
leaves does not count. -/
def boxesMet (g : Setup) (start length : Nat) : List Nat :=
  ((List.range' 1 length).map (ahead g start)).filter (· ∈ g.variant.feedBoxes)

/-- W12: a player with `applesToWin` apples has won. -/
def HasWon (g : Setup) (s : State) (seat : Seat) : Prop :=
  g.variant.applesToWin ≤ s.applesOf seat
deriving Decidable

/-- W10, W12: the piglet takes one apple from the box on `space`, if one is left and its player
has not won yet. -/
def takeApple (g : Setup) (seat : Seat) (space : Nat) (s : State) : Step State Event :=
  let box := g.variant.feedBoxes.idxOf space
  if 0 < s.boxes.getD box 0 ∧ ¬ HasWon g s seat then
    ⟨{ s with boxes := s.boxes.modify box (· - 1), apples := s.apples.modify seat (· + 1) },
      [.appleTaken seat space]⟩
  else ⟨s, []⟩

/-- W10: the piglet visits these feed boxes, one after another. -/
def takeApples (g : Setup) (seat : Seat) : List Nat → State → Step State Event
  | [], s => ⟨s, []⟩
  | space :: later, s => (takeApple g seat space s).andThen (takeApples g seat later)

/-- W10: a hop goes `length` spaces clockwise, and takes apples on the way. -/
def hop (g : Setup) (seat : Seat) (length : Nat) (jump : Bool) (s : State) : Step State Event :=
  let start := s.positionOf seat
  let landing := ahead g start length
  Step.andThen
    ⟨{ s with positions := s.positions.set seat landing }, [.moved seat start landing jump]⟩
    (takeApples g seat (boxesMet g start length))

/-- W11: the spaces where another piglet lies or stands. The space that the mover left is not
among them. -/
def otherPiglets (g : Setup) (s : State) (seat : Seat) : List Nat :=
  g.spares ++ s.positions.eraseIdx seat

/-- W11: a piglet cannot stay on a racing space that has another piglet. -/
def MustJump (g : Setup) (s : State) (seat : Seat) : Prop :=
  s.positionOf seat ∉ g.variant.feedBoxes ∧ s.positionOf seat ∈ otherPiglets g s seat
deriving Decidable

/-- W11, W15: the length of each hop after the first. -/
def jumpLength (g : Setup) (firstHop : Nat) : Nat :=
  match g.variant.jump with
  | .sameLength => firstHop
  | .nextSpace => 1

/-- W11: the piglet jumps as often as needed. Lean demands that a loop ends, so this one has a
`limit`. The theorem `jump_chain_ends` shows that the limit never cuts a move short. -/
def jumps (g : Setup) (seat : Seat) (length : Nat) : (limit : Nat) → State → Step State Event
  | 0, s => ⟨s, []⟩
  | limit + 1, s =>
    if MustJump g s seat then (hop g seat length true s).andThen (jumps g seat length limit)
    else ⟨s, []⟩

/-- W10, W11: a move is a hop, and then any jumps. -/
def move (g : Setup) (seat : Seat) (length : Nat) (s : State) : Step State Event :=
  (hop g seat length false s).andThen (jumps g seat (jumpLength g length) g.variant.track)

end Whistle
