import Rules.Pearls.Apply

/-!
# pearls: what a seat is shown

A seat, or a spectator, gets a view in place of the state, and redacted events.
-/

namespace Pearls

/-- What the viewer can do now. A spectator can do nothing. -/
def legalActionsOf (g : Setup) (s : State) (viewer : Viewer) : List Action :=
  (legalActions g s).filter (some ·.player = viewer)

/-- P3 to P5, P8, P9: hands and troughs are open. Of the heap, a viewer sees where tiles lie, and of
a pile or another's stack its top card and its size. -/
def view (g : Setup) (s : State) (viewer : Viewer) : View :=
  { viewer
    players := g.players
    phase := s.phase
    legalActions := legalActionsOf g s viewer
    result := result g s
    round := s.round
    heap := s.spots
    hands := g.seats.map s.hand
    troughs := s.troughs
    topCards := s.stacks.map (·.head?)
    stackSizes := s.stacks.map (·.length)
    display := s.display
    beneath := s.piles.map (·.length - 1)
    drawPile := s.drawPile.length
    ownStack := (viewer.map s.stack).getD []
    waiting := s.waiting
    mayKeep := s.mayKeep
    active := s.active }

/-- P4, P8 to P10: whatever an event names is shown to all, so nothing is hidden from anybody. -/
def redact (events : List Event) (_viewer : Viewer) : List Event :=
  events

end Pearls
