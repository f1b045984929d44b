import Rules.Pearls.Setup

/-!
# pearls: a situation

The state that a situation gives, and which situations are valid. The default of a key that is left
out follows `getD`.
-/

namespace Pearls

/-- P18: by default each slot has one card to be dealt. -/
def Setup.piles (g : Setup) : List Places :=
  g.situation.piles.getD (List.replicate g.variant.display [none])

/-- P18: by default the stacks are empty. -/
def Setup.stacks (g : Setup) : List Places :=
  g.situation.stacks.getD (List.replicate g.players [])

/-- P18: by default the draw pile makes up the cards in play. -/
def Setup.drawPile (g : Setup) : Places :=
  let elsewhere := g.piles.flatten.length + g.stacks.flatten.length
  g.situation.drawPile.getD (List.replicate (g.cardsInPlay - elsewhere) none)

/-- P18: all the places of cards, in the order in which they are dealt to. -/
def Setup.places (g : Setup) : Places :=
  g.piles.flatten ++ g.drawPile ++ g.stacks.flatten

/-- P18: the cards that the situation names. -/
def Setup.named (g : Setup) : List Card :=
  g.places.filterMap id

/-- P18: what is left when each of `taken` has taken out the first equal item. -/
def without {α : Type} [BEq α] (items taken : List α) : List α :=
  taken.foldl List.erase items

/-- P18: a named card stays, and each other place gets the next card of the deck. -/
def fill : Places → (deck : List Card) → List Card
  | [], _ => []
  | some card :: places, deck => card :: fill places deck
  | none :: places, deck => deck.take 1 ++ fill places (deck.drop 1)

/-- P18: what is left of the deck when these places are filled. -/
def leftAfter (places : Places) (deck : List Card) : List Card :=
  deck.drop (places.count none)

/-- P18: piles, or stacks, are filled one after another. -/
def fillEach : List Places → (deck : List Card) → List (List Card)
  | [], _ => []
  | places :: later, deck => fill places deck :: fillEach later (leftAfter places deck)

/-- P18: the state that a situation gives. -/
def givenStart (g : Setup) (shuffle : Shuffle) : State :=
  let given := g.situation
  let phase := given.phase.getD .search
  let round := given.round.getD 1
  let troughs := given.troughs.getD (List.replicate g.players [])
  let waiting := given.waiting.getD (if phase = .tidy then g.seats else [])
  let cards := deal (shuffle "cards") (without g.variant.allCards g.named) g.firstCards
  { phase, round, troughs, waiting
    heap := given.heap.getD (newHeap g shuffle round (without g.variant.allTiles troughs.flatten))
    held := given.held.getD (List.replicate g.players none)
    piles := fillEach g.piles cards
    drawPile := fill g.drawPile (leftAfter g.piles.flatten cards)
    stacks := fillEach g.stacks (leftAfter (g.piles.flatten ++ g.drawPile) cards)
    mayKeep := given.mayKeep.getD (if g.variant.keep = .none then [] else waiting)
    active := given.active.or (if phase = .search then opener g round else none) }

/-- P18: the state in which a game begins. An empty situation changes nothing. -/
def firstState (g : Setup) (shuffle : Shuffle) : State :=
  if g.situation = {} then usualStart g shuffle else givenStart g shuffle

/-- P17, P18: there is a place for each card in play. Each of `firstCards` is left when the named
cards are taken out, and has a place to be dealt to. -/
def Setup.ValidPlaces (g : Setup) : Prop :=
  g.places.length = g.cardsInPlay ∧ Within (g.named ++ g.firstCards) g.variant.allCards ∧
  g.firstCards.length ≤ g.places.count none
deriving Decidable

/-- P11: a seat has more tiles than it can keep. -/
def MustReturn (g : Setup) (s : State) (seat : Seat) : Prop :=
  (seat ∉ s.mayKeep ∧ s.trough seat ≠ []) ∨ (g.variant.keep = .one ∧ 1 < (s.trough seat).length)
deriving Decidable

/-- P12, P18: a game can begin in a state that keeps every invariant and is not over, unless its
search would have stalled or, between rounds, the next one could begin so. -/
def CanBeginIn (g : Setup) (s : State) : Prop :=
  Invariants g s ∧ s.phase ≠ .over ∧
  ((pearlLeft s ∨ claimable g s) ∨ ∃ seat ∈ s.waiting, MustReturn g s seat)
deriving Decidable

/-- Whether a game can begin like this, with any situation that it has. That can depend on the
shuffle, since a search without a pearl to find needs a card on show that somebody can pay for. -/
def Setup.ValidWith (g : Setup) (shuffle : Shuffle) : Prop :=
  g.Valid ∧ (g.situation ≠ {} → g.ValidPlaces ∧ CanBeginIn g (givenStart g shuffle))
deriving Decidable

/-- P18: the set-up of a game that begins in the situation of the state `s`. It names every card,
so none is left for `firstCards` to give. -/
def startFrom (g : Setup) (s : State) : Setup :=
  { g with
    firstCards := []
    situation := {
      phase := s.phase, round := s.round, heap := s.heap, held := s.held, troughs := s.troughs
      piles := some (s.piles.map (·.map some)), drawPile := some (s.drawPile.map some)
      stacks := some (s.stacks.map (·.map some))
      waiting := s.waiting, mayKeep := s.mayKeep, active := s.active } }

/-- A set-up as it is kept: with all its pearls and seats in order. -/
def Setup.tidy (g : Setup) : Setup :=
  let given := g.situation
  let card (card : Card) := { card with pearls := sorted card.pearls }
  let places : Places → Places := List.map (Option.map card)
  { g with
    variant := g.variant.tidy
    firstCards := g.firstCards.map card
    firstTiles := g.firstTiles.map (·.map sorted)
    situation := { given with
      heap := given.heap.map (·.map (·.map sorted))
      troughs := given.troughs.map (·.map (·.map sorted))
      piles := given.piles.map (·.map places)
      drawPile := given.drawPile.map places
      stacks := given.stacks.map (·.map places)
      waiting := given.waiting.map sorted
      mayKeep := given.mayKeep.map sorted } }

end Pearls
