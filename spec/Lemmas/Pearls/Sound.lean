import Lemmas.Pearls.Moves
import Lemmas.Pearls.Pieces

/-! A sound table has lost nothing and has everything in its place. Every rule keeps it so. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t : State} {player : Seat}

structure Sound (g : Setup) (shuffle : Shuffle) (s : State) : Prop where
  heap_length : s.heap.length = g.variant.allTiles.length
  held_length : s.held.length = g.players
  troughs_length : s.troughs.length = g.players
  stacks_length : s.stacks.length = g.players
  piles_length : s.piles.length = g.variant.display
  tiles : s.allTiles.Perm g.variant.allTiles
  cards : s.allCards.Perm (firstState g shuffle).allCards
  dealt : CardsConserved g (firstState g shuffle)
  no_mud : ∀ trough ∈ s.troughs, mud ∉ trough
  held_tile : ∀ seat spot, s.held.getD seat none = some spot → (s.tileOf spot).isSome
  held_once : ∀ seat other spot,
    s.held.getD seat none = some spot → s.held.getD other none = some spot → seat = other
  full : s.phase ≠ .over → ∀ pile ∈ s.piles, pile ≠ []
  idle : s.phase ≠ .search → s.held = List.replicate g.players none ∧ s.active = none
  turns : s.active.isSome → g.variant.takeTurns
  active_seated : ∀ seat, s.active = some seat → seat < g.players
  waiting_seated : ∀ seat ∈ s.waiting, seat < g.players

theorem nobody_holds {n seat spot : Nat} :
    (List.replicate n none).getD seat none ≠ some spot := by
  rw [getD_replicate]; nofun

theorem still_held {held : List (Option Nat)} {seat spot}
    (h : (held.set player none).getD seat none = some spot) :
    seat ≠ player ∧ held.getD seat none = some spot := by
  rw [getD_set] at h
  split at h
  next => cases h
  next other =>
    have inside : seat < held.length := lt_of_getD_ne (d := none) (h ▸ nofun)
    exact ⟨fun same => other ⟨same.symm, same ▸ inside⟩, h⟩

theorem opener_turns {round} (h : (opener g round).isSome) : g.variant.takeTurns := by
  simpa [opener] using h

theorem opener_seated (valid : g.Valid) {round} (seat) (h : opener g round = some seat) :
    seat < g.players := by
  simp only [opener, Option.ite_none_right_eq_some, Option.some.injEq] at h
  exact h.2 ▸ Nat.mod_lt _ valid.players_pos

theorem slot_of_top {slot card} (top : (s.pile slot).head? = some card) : slot < s.piles.length :=
  lt_of_getD_ne (d := []) fun empty => by rw [State.pile, empty] at top; cases top

theorem usualStart_cards : (usualStart g shuffle).allCards = deck g shuffle := by
  simp only [usualStart, State.allCards, ← List.flatMap_def, List.flatMap_singleton']
  simp

theorem sound_usualStart (valid : g.Valid) (fair : shuffle.Permutes)
    (first : firstState g shuffle = usualStart g shuffle) :
    Sound g shuffle (usualStart g shuffle) where
  heap_length := newHeap_length fair (Nat.le_refl _)
  held_length := List.length_replicate
  troughs_length := List.length_replicate
  stacks_length := List.length_replicate
  piles_length := by
    simpa [usualStart, deck_length valid fair] using Nat.min_eq_left valid.enough_cards.1
  tiles := by simpa [usualStart, State.allTiles, State.looseTiles] using newHeap_perm fair
  cards := first ▸ .refl _
  dealt := by
    rw [first, CardsConserved, usualStart_cards]
    exact ⟨deck_length valid fair, deck_within fair⟩
  no_mud _ mem := List.eq_of_mem_replicate mem ▸ nofun
  held_tile _ _ held := (nobody_holds held).elim
  held_once _ _ _ held := (nobody_holds held).elim
  full _ _ mem := by obtain ⟨_, _, rfl⟩ := List.mem_map.mp mem; nofun
  idle h := (h rfl).elim
  turns := opener_turns
  active_seated := opener_seated valid
  waiting_seated := nofun

theorem Invariants.sound (kept : Invariants g s) (first : firstState g shuffle = s) :
    Sound g shuffle s := by
  obtain ⟨⟨-, held_length, troughs_length, stacks_length, heap_length, piles_length⟩, tiles, no_mud,
    ⟨empty, hands⟩, dealt, ⟨full, -⟩, ⟨-, waiting, -⟩, turns, active_seated, -⟩ := kept
  have seated {seat spot} (held : s.held.getD seat none = some spot) : seat ∈ g.seats :=
    List.mem_range.mpr (held_length ▸ lt_of_getD_ne (d := none) (held ▸ nofun))
  exact {
    held_length, troughs_length, stacks_length, heap_length, piles_length, tiles, no_mud, full
    active_seated
    cards := first ▸ .refl _
    dealt := first ▸ dealt
    held_tile seat spot held := (hands seat (seated held) spot held).1
    held_once seat other spot one two := (hands seat (seated one) spot one).2 other (seated two) two
    idle other :=
      ⟨empty other, Option.not_isSome_iff_eq_none.mp fun active => other (turns.mp active).2⟩
    turns active := (turns.mp active).1
    waiting_seated _ waits := List.mem_range.mp (waiting.subset waits) }

/-- A game begins as usual, or in a state that is fit for it. -/
theorem Setup.ValidWith.first (valid : g.ValidWith shuffle) :
    firstState g shuffle = usualStart g shuffle ∨ CanBeginIn g (firstState g shuffle) := by
  unfold firstState
  split
  next => exact .inl rfl
  next given => exact .inr (valid.2 given).2

theorem sound_firstState (valid : g.ValidWith shuffle) (fair : shuffle.Permutes) :
    Sound g shuffle (firstState g shuffle) :=
  valid.first.elim (fun usual => usual ▸ sound_usualStart valid.1 fair usual) (·.1.sound rfl)

namespace Sound

theorem cardsConserved (h : Sound g shuffle s) : CardsConserved g s :=
  ⟨h.cards.length_eq.trans h.dealt.1,
    fun card mem => h.cards.count_eq card ▸ h.dealt.2 card (h.cards.subset mem)⟩

theorem trough_no_mud (h : Sound g shuffle s) (seat) : mud ∉ s.trough seat :=
  fun mem => h.no_mud _ (getD_mem (List.ne_nil_of_mem mem)) mem

theorem top (h : Sound g shuffle s) (running : s.phase ≠ .over) {slot}
    (inside : slot < g.variant.display) : ∃ card, (s.pile slot).head? = some card := by
  have : s.pile slot ∈ s.piles := by simp [State.pile, h.piles_length, inside]
  exact ⟨_, List.head?_eq_some_head (h.full running _ this)⟩

theorem top_mem (h : Sound g shuffle s) {slot card}
    (top : (s.pile slot).head? = some card) : card ∈ g.variant.allCards := by
  have mem := List.mem_of_head? top
  have : card ∈ s.piles.flatten :=
    List.mem_flatten_of_mem (getD_mem (List.ne_nil_of_mem mem)) mem
  have inPlay : card ∈ s.allCards := by simp [State.allCards, this]
  exact List.count_pos_iff.mp
    (Nat.lt_of_lt_of_le (List.count_pos_iff.mpr inPlay) (h.cardsConserved.2 card inPlay))

/-! ## Searching -/

theorem takeUp (h : Sound g shuffle s) (search : s.phase = .search) {spot tile}
    (lying : s.lyingOn spot = some tile) :
    Sound g shuffle { s with held := s.held.set player (some spot) } :=
  have ⟨free, there⟩ := lyingOn_eq_some.mp lying
  have unheld (seat) : s.held.getD seat none ≠ some spot :=
    fun held => free (held ▸ getD_mem (held ▸ nofun))
  { h with
    held_length := List.length_set.trans h.held_length
    held_tile seat _ held := by
      rw [getD_set] at held
      split at held
      · cases held; exact Option.isSome_of_eq_some there
      · exact h.held_tile seat _ held
    held_once seat other _ one two := by
      rw [getD_set] at one two
      split at one <;> split at two
      next a b => exact a.1.symm.trans b.1
      next => cases one; exact (unheld _ two).elim
      next => cases two; exact (unheld _ one).elim
      next => exact h.held_once _ _ _ one two
    idle other := (other search).elim }

theorem letGo (h : Sound g shuffle s) (search : s.phase = .search) :
    Sound g shuffle { s with held := s.held.set player none } :=
  { h with
    held_length := List.length_set.trans h.held_length
    held_tile _ _ held := h.held_tile _ _ (still_held held).2
    held_once _ _ _ one two := h.held_once _ _ _ (still_held one).2 (still_held two).2
    idle other := (other search).elim }

theorem passTurn (h : Sound g shuffle s) (may : MayAct g s .search player) :
    Sound g shuffle
      { s with held := s.held.set player none, active := s.active.map (leftOf g.players) } :=
  { h.letGo (player := player) may.phase with
    idle other := (other may.phase).elim
    turns some := h.turns (by simpa using some)
    active_seated _ next := by
      obtain ⟨_, _, rfl⟩ := Option.map_eq_some_iff.mp next
      exact Nat.mod_lt _ (Nat.zero_lt_of_lt may.seated) }

theorem intoTrough (h : Sound g shuffle s) (may : MayAct g s .search player) {hand}
    (holds : s.hand player = some hand) (pearl : hand.tile ≠ mud) :
    Sound g shuffle (intoTrough s player hand) :=
  { h.letGo (player := player) may.phase with
    heap_length := List.length_set.trans h.heap_length
    troughs_length := List.length_set.trans h.troughs_length
    tiles := .trans (List.perm_iff_count.mpr fun tile => by
      have heap := (looseTiles_intoTrough holds).count_eq tile
      have troughs :=
        count_flatten_set (h.troughs_length ▸ may.seated) (s.trough player ++ [hand.tile]) tile
      simp only [State.allTiles, Pearls.intoTrough, State.trough, List.count_append,
        List.count_cons, List.count_nil] at heap troughs ⊢
      omega) h.tiles
    no_mud trough mem := by
      rcases List.mem_or_eq_of_mem_set mem with old | rfl
      · exact h.no_mud _ old
      · simpa using ⟨h.trough_no_mud player, pearl⟩
    held_tile seat spot held := by
      have ⟨other, held⟩ := still_held held
      have elsewhere : hand.spot ≠ spot :=
        fun same => other (h.held_once _ _ _ held (same ▸ (hand_eq_some.mp holds).1))
      simpa only [State.tileOf, Pearls.intoTrough, getD_set, elsewhere, false_and, if_false]
        using h.held_tile seat spot held }

theorem endSearch (h : Sound g shuffle s) (search : s.phase = .search) (keepers) :
    Sound g shuffle (endSearch g s keepers) :=
  { h with
    held_length := List.length_replicate
    held_tile _ _ held := (nobody_holds held).elim
    held_once _ _ _ held := (nobody_holds held).elim
    full _ := h.full (search ▸ nofun)
    idle _ := ⟨rfl, rfl⟩
    turns := nofun
    active_seated := nofun
    waiting_seated _ := List.mem_range.mp }

/-! ## Claiming -/

theorem takePile_cards (h : Sound g shuffle s) (seated : player < g.players) {slot}
    (inside : slot < s.piles.length) :
    (takePile s player slot).allCards.Perm (firstState g shuffle).allCards := by
  refine .trans (List.perm_iff_count.mpr fun card => ?_) h.cards
  have piles := count_flatten_set inside [] card
  have stacks := count_flatten_set (h.stacks_length ▸ seated) (s.pile slot ++ s.stack player) card
  simp only [State.allCards, takePile, State.pile, State.stack, List.count_append,
    List.count_nil] at piles stacks ⊢
  omega

theorem winPile (h : Sound g shuffle s) (tidy : s.phase = .tidy) (seated : player < g.players)
    {slot} (inside : slot < s.piles.length) :
    Sound g shuffle (refill g (takePile s player slot) slot).state := by
  have taken := h.takePile_cards seated inside
  refine refill_cases g _ slot (fun next rest draw => ?_) fun _ => ?_
  · exact { h with
      stacks_length := List.length_set.trans h.stacks_length
      piles_length := by simpa [takePile] using h.piles_length
      cards := .trans (List.perm_iff_count.mpr fun card => by
        have := count_flatten_set (l := (takePile s player slot).piles) (i := slot)
          (by simpa [takePile] using inside) [next] card
        have emptied : (takePile s player slot).piles.getD slot [] = [] := by
          simp [takePile, inside]
        simp only [State.allCards, draw, emptied, List.count_append, List.count_cons,
          List.count_nil] at this ⊢
        omega) taken
      full running pile mem := by
        simp only [takePile, List.set_set] at mem
        rcases List.mem_or_eq_of_mem_set mem with old | rfl
        · exact h.full running _ old
        · nofun }
  · exact { h with
      stacks_length := List.length_set.trans h.stacks_length
      piles_length := List.length_set.trans h.piles_length
      cards := taken
      full running := (running rfl).elim
      idle _ := h.idle (tidy ▸ nofun)
      waiting_seated := nofun }

theorem forfeit (h : Sound g shuffle s) (seated : player < g.players) {slot}
    (inside : slot < s.piles.length) : Sound g shuffle (forfeit g s player slot).state :=
  forfeit_cases g s player slot (free := h) fun lost rest stack => { h with
    stacks_length := List.length_set.trans h.stacks_length
    piles_length := List.length_set.trans h.piles_length
    cards := .trans (List.perm_iff_count.mpr fun card => by
      have piles := count_flatten_set inside (s.pile slot ++ [lost]) card
      have stacks := count_flatten_set (h.stacks_length ▸ seated) rest card
      rw [← State.stack, stack] at stacks
      simp only [State.allCards, State.pile, List.count_append, List.count_cons,
        List.count_nil] at piles stacks ⊢
      omega) h.cards
    full running pile mem := by
      rcases List.mem_or_eq_of_mem_set mem with old | rfl
      · exact h.full running _ old
      · simp }

/-! ## Between rounds -/

/-- The heap has a spot for every tile, so all that a player returns finds one. -/
theorem looseTiles_tidyUp (h : Sound g shuffle s) (player keep) :
    (tidyUp s player (divide g s player keep)).looseTiles.Perm
      (s.looseTiles ++ (divide g s player keep).returned) := by
  refine fillSpots_perm ?_
  have trough : (s.trough player).length ≤ s.troughs.flatten.length := by
    by_cases empty : s.trough player = []
    · simp [empty]
    · exact (List.sublist_flatten_of_mem (getD_mem empty)).length_le
  have parts := (divide_perm g s player keep).length_eq
  have all := h.tiles.length_eq
  simp only [State.allTiles, State.looseTiles, List.length_append, h.heap_length] at parts all ⊢
  omega

theorem tidyUp (h : Sound g shuffle s) (may : MayAct g s .tidy player) (keep) :
    Sound g shuffle (tidyUp s player (divide g s player keep)) :=
  have ⟨empty, _⟩ := h.idle (may.phase ▸ nofun)
  { h with
    heap_length := (fillSpots_length ..).trans h.heap_length
    troughs_length := List.length_set.trans h.troughs_length
    tiles := .trans (List.perm_iff_count.mpr fun tile => by
      have heap := (h.looseTiles_tidyUp player keep).count_eq tile
      have parts := (divide_perm g s player keep).count_eq tile
      have troughs :=
        count_flatten_set (h.troughs_length ▸ may.seated) (divide g s player keep).kept tile
      simp only [State.allTiles, Pearls.tidyUp, State.trough, List.count_append] at heap parts ⊢
      omega) h.tiles
    no_mud trough mem := by
      rcases List.mem_or_eq_of_mem_set mem with old | rfl
      · exact h.no_mud _ old
      · exact fun kept =>
          h.trough_no_mud player ((divide_perm ..).subset (List.mem_append_left _ kept))
    held_tile _ _ held := (nobody_holds (empty ▸ held)).elim
    waiting_seated seat mem := h.waiting_seated seat (List.mem_filter.mp mem).1 }

theorem nextRound (h : Sound g shuffle s) (valid : g.Valid) (fair : shuffle.Permutes)
    (tidy : s.phase = .tidy) : Sound g shuffle (nextRound g shuffle s) :=
  have ⟨empty, _⟩ := h.idle (tidy ▸ nofun)
  { h with
    heap_length := newHeap_length fair
      (h.tiles.length_eq ▸ (List.sublist_append_left ..).length_le)
    tiles := ((newHeap_perm fair).append_right _).trans h.tiles
    held_tile _ _ held := (nobody_holds (empty ▸ held)).elim
    full _ := h.full (tidy ▸ nofun)
    idle other := (other rfl).elim
    turns := opener_turns
    active_seated := opener_seated valid }

/-- Every move keeps the table sound. -/
theorem move (h : Sound g shuffle s) (valid : g.Valid) (fair : shuffle.Permutes) {action}
    (move : Move g shuffle s action t) : Sound g shuffle t := by
  cases move with
  | dig may _ lying => exact h.takeUp may.phase lying
  | stow may holds pearl =>
    have stowed := h.intoTrough may holds pearl
    exact checkStall_cases g _ (fun _ => stowed) fun _ _ => stowed.endSearch may.phase []
  | putBack may _ => exact h.passTurn may
  | right may top _ => exact (h.endSearch may.phase _).winPile rfl may.seated (slot_of_top top)
  | wrong may top _ => exact (h.endSearch may.phase _).forfeit may.seated (slot_of_top top)
  | ready may _ _ =>
    exact checkAllReady_cases g shuffle _ (fun _ => (h.tidyUp may _).nextRound valid fair may.phase)
      fun _ => h.tidyUp may _

end Sound

theorem Reachable.sound (h : Reachable g shuffle s) (valid : g.ValidWith shuffle)
    (fair : shuffle.Permutes) : Sound g shuffle s :=
  h.elim fun _ => play_preserves (·.move valid.1 fair) (sound_firstState valid fair)

end Pearls
