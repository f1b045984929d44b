import Rules.Pearls.Search

/-!
# pearls: a claim

What a right claim wins, what a wrong one costs, and how the game ends.
-/

namespace Pearls

/-- P8: the slot's whole pile goes on top of the player's stack, in its order. -/
def takePile (s : State) (player : Seat) (slot : Nat) : State :=
  { s with
    piles := s.piles.set slot []
    stacks := s.stacks.set player (s.pile slot ++ s.stack player) }

/-- P10: the slot is refilled from the draw pile. If that is empty, the game is over. -/
def refill (g : Setup) (s : State) (slot : Nat) : Step State Event :=
  match s.drawPile with
  | card :: rest =>
    ⟨{ s with piles := s.piles.set slot [card], drawPile := rest }, [.cardDealt slot card]⟩
  | [] => ⟨{ s with phase := .over, waiting := [], mayKeep := [] }, [.gameOver (standings g s)]⟩

/-- P8, P10, P11: a right claim wins the pile and the round, and the winner may keep nothing. -/
def rightClaim (g : Setup) (s : State) (player : Seat) (slot : Nat) : Step State Event :=
  let ended := endSearch g s (g.seats.erase player)
  Step.andThen ⟨takePile ended player slot, [.cardsWon player slot (s.pile slot)]⟩ (refill g · slot)

/-- P9: with `penalty`, the player's top card, if any, goes to the bottom of the slot's pile. -/
def forfeit (g : Setup) (s : State) (player : Seat) (slot : Nat) : Step State Event :=
  match g.variant.penalty, s.stack player with
  | true, card :: rest =>
    ⟨{ s with
        piles := s.piles.set slot (s.pile slot ++ [card])
        stacks := s.stacks.set player rest },
      [.cardForfeited player slot card]⟩
  | _, _ => ⟨s, []⟩

/-- P9, P11: a wrong claim ends the round with no winner, so everybody may keep. -/
def wrongClaim (g : Setup) (s : State) (player : Seat) (slot : Nat) : Step State Event :=
  forfeit g (endSearch g s g.seats) player slot

/-- P6, P7: any slot may be claimed. The claim is right if the trough pays for its top card. -/
def claim (g : Setup) (s : State) (player : Seat) (slot : Nat) : Outcome :=
  match (s.pile slot).head? with
  | none => .error .noSuchSlot
  | some card =>
    let correct := pays g.variant.joker (s.trough player) card
    let next := if correct then rightClaim g s player slot else wrongClaim g s player slot
    .ok ⟨next.state, .claimed player slot correct :: putBackEvents s ++ next.events⟩

end Pearls
