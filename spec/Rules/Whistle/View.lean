import Rules.Whistle.Apply

/-!
# whistle: what a seat is shown

A seat, or a spectator, gets a view in place of the state, and redacted events.
-/

namespace Whistle

/-- What the viewer can do now. A spectator can do nothing. -/
def legalActionsOf (g : Setup) (s : State) (viewer : Viewer) : List Action :=
  (legalActions g s).filter (some ·.player = viewer)

/-- W5: a view has the whole table, but the face-down card only for the player who laid it. -/
def view (g : Setup) (s : State) (viewer : Viewer) : View where
  viewer := viewer
  players := g.players
  phase := s.phase
  legalActions := legalActionsOf g s viewer
  result := result g s
  active := s.active
  positions := s.positions
  apples := s.apples
  spares := g.spares
  boxes := s.boxes
  revealed := s.revealed
  laid := if viewer = some s.active then s.laid else none

/-- W5: the others learn that a card was laid, but not which. -/
def redactEvent (viewer : Viewer) : Event → Event
  | .cardLaid player card => .cardLaid player (if viewer = some player then card else none)
  | event => event

/-- The events as the viewer may know them. -/
def redact (events : List Event) (viewer : Viewer) : List Event :=
  events.map (redactEvent viewer)

end Whistle
