import Rules.Common

/-!
# whistle: the data

The variant, the set-up, the state, and what goes in and out of the reducer. The other files
call a variant `v`, a set-up `g` (for "game") and a state `s`.
-/

namespace Whistle

/-- W15: how far a piglet jumps from an occupied space. -/
inductive Jump where
  | sameLength
  | nextSpace
  deriving DecidableEq, Hashable, Repr

/-- The keys of a variant file, without its name. The house rules come last, and are off. -/
structure Variant where
  track : Nat
  feedBoxes : List Nat
  piglets : Nat
  applesPerBox : Nat
  applesToWin : Nat
  cards : List Nat
  guessRevealed : Bool
  maxCardsPerTurn : Option Nat
  headStart : List Nat := []
  sparePiglets : Bool := true
  jump : Jump := .sameLength
  deriving DecidableEq, Hashable, Repr

/-- What the game waits for. In `decide`, the active player whistles or ends the turn (W8). -/
inductive Phase where
  | lay
  | guess
  | decide
  | over
  deriving DecidableEq, Hashable, Repr

/-- W16: where a race begins. The keys are a state's, and `none` leaves one out. `{}` leaves out
all, and stands for a game without a situation. -/
structure Situation where
  phase : Option Phase := none
  active : Option Seat := none
  positions : Option (List Nat) := none
  apples : Option (List Nat) := none
  boxes : Option (List Nat) := none
  revealed : Option (List Nat) := none
  laid : Option Nat := none
  deriving DecidableEq, Repr

/-- What the players may choose. An option that is `none` gets its default. -/
structure Options where
  firstPlayer : Option Seat := none
  starts : Option (List Nat) := none
  spares : Option (List Nat) := none
  situation : Situation := {}
  deriving DecidableEq, Repr

/-- A variant, the number of players, and a value for every option. -/
structure Setup where
  variant : Variant
  players : Nat
  firstPlayer : Seat
  /-- The space on which each seat's piglet starts. -/
  starts : List Nat
  /-- The spaces of the piglets without a player. -/
  spares : List Nat
  situation : Situation
  deriving DecidableEq, Repr

/-- All that changes during a game. -/
structure State where
  phase : Phase
  /-- The seat whose turn it is. -/
  active : Seat
  /-- The space of each seat's piglet. -/
  positions : List Nat
  /-- The apples of each seat. -/
  apples : List Nat
  /-- The apples left, in the order of the variant's `feedBoxes`. -/
  boxes : List Nat
  /-- The cards that lie face up, ascending. -/
  revealed : List Nat
  /-- The card that lies face down. -/
  laid : Option Nat
  deriving DecidableEq, Hashable, Repr

/-- What a player can do. -/
inductive Action where
  | lay (player : Seat) (card : Nat)
  | guess (player : Seat) (number : Nat)
  | whistle (player : Seat)
  | endTurn (player : Seat)
  deriving DecidableEq, Hashable, Repr

/-- What an action can bring about. -/
inductive Event where
  | cardLaid (player : Seat) (card : Option Nat)
  | guessed (player : Seat) (number card : Nat) (correct : Bool)
  | moved (player : Seat) (start «end» : Nat) (jump : Bool)
  | appleTaken (player : Seat) (space : Nat)
  | whistled (player : Seat)
  | turnStarted (player : Seat)
  | gameOver (result : Result)
  deriving DecidableEq, Hashable, Repr

/-- The game as one seat, or a spectator, may know it. -/
structure View where
  viewer : Viewer
  players : Nat
  phase : Phase
  legalActions : List Action
  result : Option Result
  active : Seat
  positions : List Nat
  apples : List Nat
  spares : List Nat
  boxes : List Nat
  revealed : List Nat
  laid : Option Nat
  deriving DecidableEq, Hashable, Repr

/-- The seat that acts. -/
def Action.player : Action → Seat
  | .lay player _ | .guess player _ | .whistle player | .endTurn player => player

/-- The space of a seat's piglet. -/
def State.positionOf (s : State) (seat : Seat) : Nat :=
  s.positions.getD seat 0

/-- The apples of a seat. -/
def State.applesOf (s : State) (seat : Seat) : Nat :=
  s.apples.getD seat 0

end Whistle
