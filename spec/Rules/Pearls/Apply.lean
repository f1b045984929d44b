import Rules.Pearls.Situation
import Rules.Pearls.Tidy

/-!
# pearls: the reducer

Which actions are refused and why, which are legal, and which states a game can reach.
-/

namespace Pearls

/-- P4, P5, P6, P11: the phase that each action belongs to. -/
def Action.phase : Action → Phase
  | .dig .. | .stow .. | .putBack .. | .claim .. => .search
  | .ready .. => .tidy

/-- P16: where there is an active seat, no other may act. -/
def hasTurn (s : State) (seat : Seat) : Bool :=
  s.active.all (· = seat)

/-- The reducer: it refuses an action, or gives the next state and the events. -/
def apply (g : Setup) (shuffle : Shuffle) (s : State) (action : Action) : Outcome :=
  if s.phase = .over then .error .gameOver
  else if g.players ≤ action.player then .error .noSuchPlayer
  else if s.phase ≠ action.phase then .error .wrongPhase
  else if ¬ hasTurn s action.player then .error .notYourTurn
  else match action with
    | .dig player spot => dig s player spot
    | .stow player => stow g s player
    | .putBack player => putBack g s player
    | .claim player slot => claim g s player slot
    | .ready player keep => ready g shuffle s player keep

/-- P4, P11, P16: the seats that can act, ascending. -/
def toAct (g : Setup) (s : State) : List Seat :=
  match s.phase, s.active with
  | .search, none => g.seats
  | .search, some seat => [seat]
  | .tidy, _ => s.waiting
  | .over, _ => []

/-- P4, P5: an empty hand digs. A full one puts its tile back, or stows it if it is not mud. -/
def handActions (s : State) (seat : Seat) : List Action :=
  match s.hand seat with
  | none => s.spots.map (.dig seat)
  | some hand => if hand.tile = mud then [.putBack seat] else [.stow seat, .putBack seat]

/-- P6: any slot may be claimed, whatever the trough holds. -/
def claimActions (g : Setup) (seat : Seat) : List Action :=
  (List.range g.variant.display).map (.claim seat)

/-- P11: nobody has to name a tile. Under `keep: one`, those who may keep can name any of theirs. -/
def readyActions (g : Setup) (s : State) (seat : Seat) : List Action :=
  let choices := if g.variant.keep = .one ∧ seat ∈ s.mayKeep then (s.trough seat).length else 0
  .ready seat none :: (List.range choices).map fun index => .ready seat (some index)

/-- What can be done now: by seat, then by kind, then by argument. This does not ask `apply`; the
theorem `legal_iff_accepted` shows that the two agree. -/
def legalActions (g : Setup) (s : State) : List Action :=
  (toAct g s).flatMap fun seat =>
    if s.phase = .search then handActions s seat ++ claimActions g seat else readyActions g s seat

/-- The state after these actions, or the first refusal. -/
def play (g : Setup) (shuffle : Shuffle) (s : State) : List Action → Except Refusal State
  | [] => .ok s
  | action :: later =>
    match apply g shuffle s action with
    | .ok step => play g shuffle step.state later
    | .error reason => .error reason

/-- A state is reachable if some actions lead to it from the first state. -/
def Reachable (g : Setup) (shuffle : Shuffle) (s : State) : Prop :=
  ∃ actions, play g shuffle (firstState g shuffle) actions = .ok s

end Pearls
