import Rules.Pearls.Setup

/-!
# pearls: the score

Who has how many points, and who wins.
-/

namespace Pearls

/-- P13, P14: a seat scores the points in its stack, and its head start. -/
def score (g : Setup) (s : State) (seat : Seat) : Nat :=
  points (s.stack seat) + headStartOf g.variant.headStart seat

/-- Those of `seats` that none of the others beats by some measure. -/
def best (measure : Seat → Nat) (seats : List Seat) : List Seat :=
  seats.filter fun seat => seats.all fun other => measure other ≤ measure seat

/-- P13, P15: the highest score wins. A tie is shared, or goes to those with the most cards. -/
def winners (g : Setup) (s : State) : List Seat :=
  let leaders := best (score g s) g.seats
  match g.variant.tieBreak with
  | .shared => leaders
  | .mostCards => best (fun seat => (s.stack seat).length) leaders

/-- P13: the winners and the scores, if the game ended now. -/
def standings (g : Setup) (s : State) : Result :=
  { winners := winners g s, scores := g.seats.map (score g s) }

/-- There is a result once the game is over. -/
def result (g : Setup) (s : State) : Option Result :=
  if s.phase = .over then some (standings g s) else none

end Pearls
