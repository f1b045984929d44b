import Rules.Pearls.Score

/-!
# pearls: the search

Digging, stowing and putting back, and how a search stops. A `Step` is written
`⟨next state, events⟩`.
-/

namespace Pearls

/-- P6, P12: held tiles are put back, in seat order. -/
def putBackEvents (s : State) : List Event :=
  s.held.zipIdx.filterMap fun (spot, seat) => spot.map (.tilePutBack seat)

/-- P6, P11, P12: the search stops for all, with empty hands, and everybody must get ready.
`keepers` may keep something, if the variant lets anybody. -/
def endSearch (g : Setup) (s : State) (keepers : List Seat) : State :=
  { s with
    phase := .tidy
    held := List.replicate g.players none
    waiting := g.seats
    mayKeep := if g.variant.keep = .none then [] else keepers
    active := none }

/-- P12: if no pearl is left and nobody can claim rightly, the round stalls, and nobody keeps. -/
def checkStall (g : Setup) (s : State) : Step State Event :=
  if pearlLeft s ∨ claimable g s then ⟨s, []⟩
  else ⟨endSearch g s [], .stalled :: putBackEvents s⟩

/-- P4: a player with an empty hand takes the tile from a spot, and everybody sees it. -/
def dig (s : State) (player : Seat) (spot : Nat) : Outcome :=
  if (s.hand player).isSome then .error .handFull
  else match s.lyingOn spot with
    | none => .error .noTile
    | some tile =>
      .ok ⟨{ s with held := s.held.set player (some spot) }, [.tileDug player spot tile]⟩

/-- P5: a held tile gives up its spot, and goes to the end of the player's trough. -/
def intoTrough (s : State) (player : Seat) (hand : Hand) : State :=
  { s with
    heap := s.heap.set hand.spot none
    held := s.held.set player none
    troughs := s.troughs.set player (s.trough player ++ [hand.tile]) }

/-- P5, P12: only a tile with pearls may be stowed. That can stall the round. -/
def stow (g : Setup) (s : State) (player : Seat) : Outcome :=
  match s.hand player with
  | none => .error .handEmpty
  | some hand =>
    if hand.tile = mud then .error .noPearls
    else .ok <|
      Step.andThen ⟨intoTrough s player hand, [.tileStowed player hand.tile]⟩ (checkStall g)

/-- P5, P16: any held tile may go back on its own spot. That passes the turn, if there are turns. -/
def putBack (g : Setup) (s : State) (player : Seat) : Outcome :=
  match s.hand player with
  | none => .error .handEmpty
  | some hand =>
    .ok ⟨{ s with held := s.held.set player none, active := s.active.map (leftOf g.players) },
      [.tilePutBack player hand.spot]⟩

end Pearls
