import Rules.Whistle.Move

/-!
# whistle: a turn

What each action does, once it is accepted, and how the game ends.
-/

namespace Whistle

/-- W5, W7: the active player's cards that are not face up. -/
def hand (g : Setup) (s : State) : List Nat :=
  g.variant.cards.filter (· ∉ s.revealed)

/-- W6: the player to the left of the active one guesses. -/
def guesser (g : Setup) (s : State) : Seat :=
  leftOf g.players s.active

/-- W12: whoever has enough apples wins, and a seat's score is its apples. -/
def standings (g : Setup) (s : State) : Result where
  winners := (List.range g.players).filter (HasWon g s ·)
  scores := s.apples

/-- W12: there is a result once the game is over. -/
def result (g : Setup) (s : State) : Option Result :=
  if s.phase = .over then some (standings g s) else none

/-- W12: the cards are gathered, `active` stays, and no turn starts. -/
def endGame (g : Setup) (s : State) : Step State Event :=
  ⟨{ s with phase := .over, revealed := [] }, [.gameOver (standings g s)]⟩

/-- W4, W5: the turn goes to the left, with all the cards. -/
def endTurn (g : Setup) (s : State) : Step State Event :=
  let next := leftOf g.players s.active
  ⟨{ s with phase := .lay, active := next, revealed := [] }, [.turnStarted next]⟩

/-- W5: the active player lays a card face down. -/
def lay (card : Nat) (s : State) : Step State Event :=
  ⟨{ s with phase := .guess, laid := some card }, [.cardLaid s.active (some card)]⟩

/-- W8: the active player whistles, to lay again. -/
def whistle (s : State) : Step State Event :=
  ⟨{ s with phase := .lay }, [.whistled s.active]⟩

/-- W8: the turn ends by itself when the hand is empty or `maxCardsPerTurn` cards are face up. -/
def TurnIsSpent (g : Setup) (s : State) : Prop :=
  hand g s = [] ∨ ∃ limit ∈ g.variant.maxCardsPerTurn, limit ≤ s.revealed.length
deriving Decidable

/-- W7, W8, W12: after a wrong guess the active player moves by the guessed number, and may
then decide whether to go on. -/
def wrongGuess (g : Setup) (number : Nat) (s : State) : Step State Event :=
  (move g s.active number s).andThen fun moved =>
    if HasWon g moved s.active then endGame g moved
    else if TurnIsSpent g moved then endTurn g moved
    else ⟨{ moved with phase := .decide }, []⟩

/-- W9, W12: after a right guess the guesser moves by the card's number, and the turn ends. -/
def rightGuess (g : Setup) (card : Nat) (s : State) : Step State Event :=
  (move g (guesser g s) card s).andThen fun moved =>
    if HasWon g moved (guesser g s) then endGame g moved else endTurn g moved

/-- W6, W7: the laid card is shown, and joins those that lie face up. -/
def showCard (g : Setup) (card : Nat) (s : State) : State :=
  { s with laid := none, revealed := g.variant.cards.filter (· ∈ card :: s.revealed) }

/-- W6: the guesser names a number, and the card is shown. There always is one: see the theorem
`one_card_lies_face_down`. -/
def guess (g : Setup) (number : Nat) (s : State) : Step State Event :=
  let card := s.laid.getD 0
  Step.andThen
    ⟨showCard g card s, [.guessed (guesser g s) number card (number == card)]⟩
    (if number = card then rightGuess g card else wrongGuess g number)

end Whistle
