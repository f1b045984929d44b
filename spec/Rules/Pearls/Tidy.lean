import Rules.Pearls.Claim

/-!
# pearls: between rounds

What each player keeps, and how the next round starts.
-/

namespace Pearls

/-- P11: under `keep: one`, those who may keep something may name a tile of their trough. -/
def mayName (g : Setup) (s : State) (player : Seat) (index : Nat) : Bool :=
  g.variant.keep = .one ∧ player ∈ s.mayKeep ∧ index < (s.trough player).length

/-- P11: a trough, divided. Both parts are in the trough's order. -/
structure Tidied where
  kept : List Tile
  returned : List Tile

/-- P11: a player keeps the named tile, or the whole trough under `keep: all`, or else nothing. -/
def divide (g : Setup) (s : State) (player : Seat) (keep : Option Nat) : Tidied :=
  let trough := s.trough player
  match keep with
  | some index => { kept := trough[index]?.toList, returned := trough.eraseIdx index }
  | none =>
    if g.variant.keep = .all ∧ player ∈ s.mayKeep then { kept := trough, returned := [] }
    else { kept := [], returned := trough }

/-- P11: returned tiles go face down to the lowest empty spots, in their order. -/
def fillSpots : List (Option Tile) → List Tile → List (Option Tile)
  | none :: heap, tile :: tiles => some tile :: fillSpots heap tiles
  | some lying :: heap, tiles => some lying :: fillSpots heap tiles
  | heap, _ => heap

/-- P11: the player tidies the trough, and is no longer waited for. -/
def tidyUp (s : State) (player : Seat) (tiles : Tidied) : State :=
  { s with
    heap := fillSpots s.heap tiles.returned
    troughs := s.troughs.set player tiles.kept
    waiting := s.waiting.filter (· ≠ player)
    mayKeep := s.mayKeep.filter (· ≠ player) }

/-- P3: a round starts with a new heap of the tiles that are in no trough. -/
def nextRound (g : Setup) (shuffle : Shuffle) (s : State) : State :=
  { s with
    phase := .search
    round := s.round + 1
    heap := newHeap g shuffle (s.round + 1) s.looseTiles
    active := opener g (s.round + 1) }

/-- P11: when the last player is ready, the next round starts. -/
def checkAllReady (g : Setup) (shuffle : Shuffle) (s : State) : Step State Event :=
  if s.waiting = [] then ⟨nextRound g shuffle s, [.roundStarted (s.round + 1) s.looseTiles.length]⟩
  else ⟨s, []⟩

/-- P11: every player says once that they are ready, in any order. -/
def ready (g : Setup) (shuffle : Shuffle) (s : State) (player : Seat) (keep : Option Nat) :
    Outcome :=
  if player ∉ s.waiting then .error .alreadyReady
  else if ¬ keep.all (mayName g s player) then .error .cannotKeep
  else
    let tiles := divide g s player keep
    .ok <|
      Step.andThen ⟨tidyUp s player tiles, [.readied player tiles.kept]⟩ (checkAllReady g shuffle)

end Pearls
