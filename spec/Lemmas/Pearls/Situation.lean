import Rules.Pearls.View
import Lemmas.Pearls.Live

/-! Every reachable state keeps the invariants, and a game can begin in it unless it is over. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t : State} {player : Seat}

/-- What the invariants say beyond `Sound`. No other proof needs it. -/
structure Orderly (g : Setup) (s : State) : Prop where
  round_pos : 1 ≤ s.round
  ended : s.phase = .over → s.piles.count [] = 1 ∧ s.drawPile = []
  waits : s.waiting ≠ [] ↔ s.phase = .tidy
  waiting : s.waiting.Sublist g.seats
  keepers : s.mayKeep.Sublist s.waiting
  no_keepers : g.variant.keep = .none → s.mayKeep = []
  kept : KeptFew g s
  active : s.active.isSome ↔ g.variant.takeTurns ∧ s.phase = .search
  holder : ∀ active ∈ s.active, ∀ seat ∈ g.seats, seat ≠ active → s.held.getD seat none = none

/-- Every round begins in good order. -/
theorem orderly_of_opened (round_pos : 1 ≤ s.round) (search : s.phase = .search)
    (waiting : s.waiting = []) (keepers : s.mayKeep = []) (active : s.active = opener g s.round)
    (held : s.held = List.replicate g.players none) : Orderly g s where
  round_pos
  ended over := nomatch search.symm.trans over
  waits := by simp [waiting, search]
  waiting := waiting ▸ List.nil_sublist _
  keepers := keepers ▸ List.nil_sublist _
  no_keepers _ := keepers
  kept tidy := nomatch search.symm.trans tidy
  active := by simp [active, opener, search]
  holder _ _ _ _ _ := held ▸ getD_replicate

theorem orderly_firstState (valid : g.ValidWith shuffle) : Orderly g (firstState g shuffle) := by
  rcases valid.first with usual | ⟨kept, -⟩
  · rw [usual]
    exact orderly_of_opened (Nat.le_refl _) rfl rfl rfl rfl rfl
  · obtain ⟨shape, -, -, -, -, display, ⟨waits, waiting, keepers, nobody, few⟩, turns⟩ := kept
    exact ⟨shape.1, display.2, waits, waiting, keepers, nobody, few, turns.1, turns.2.2⟩

theorem MayAct.is_active {phase active} (may : MayAct g s phase player)
    (turn : s.active = some active) : active = player := by
  simpa [hasTurn, turn] using may.turn

theorem kept_few {keep} (named : Option.all (mayName g s player) keep)
    (limited : g.variant.keep ≠ .all) :
    (divide g s player keep).kept.length ≤ if g.variant.keep = .one then 1 else 0 := by
  cases keep with
  | none => simp [divide, limited]
  | some index =>
    rw [if_pos (of_decide_eq_true named).1]
    exact Option.length_toList_le

namespace Orderly

theorem setHand (h : Orderly g s) (may : MayAct g s .search player) (spot) :
    Orderly g { s with held := s.held.set player spot } :=
  { h with
    holder active turn seat seated other := by
      rw [getD_set, if_neg fun same => other (same.1.symm.trans (may.is_active turn).symm)]
      exact h.holder active turn seat seated other }

theorem passTurn (h : Orderly g s) (sound : Sound g shuffle s) (may : MayAct g s .search player) :
    Orderly g
      { s with held := s.held.set player none, active := s.active.map (leftOf g.players) } :=
  { h with
    active := by simpa using h.active
    holder _ next seat seated _ := by
      obtain ⟨active, turn, -⟩ := Option.map_eq_some_iff.mp next
      rw [getD_set]
      split
      next => rfl
      next other =>
        exact h.holder active turn seat seated fun same =>
          other ⟨(same.trans (may.is_active turn)).symm, sound.held_length ▸ may.seated⟩ }

theorem endSearch (round_pos : 1 ≤ s.round) (seated : player < g.players) {keepers : List Seat}
    (seats : keepers.Sublist g.seats) : Orderly g (endSearch g s keepers) where
  round_pos
  ended := nofun
  waits := ⟨fun _ => rfl, fun _ => seats_ne_nil seated⟩
  waiting := .refl _
  keepers := by
    simp only [Pearls.endSearch]
    split
    · exact List.nil_sublist _
    · exact seats
  no_keepers nobody := if_pos nobody
  kept _ _ _ seated ready := (ready seated).elim
  active := ⟨nofun, nofun⟩
  holder := nofun

theorem ready (h : Orderly g s) (sound : Sound g shuffle s) (may : MayAct g s .tidy player) {keep}
    (named : Option.all (mayName g s player) keep) :
    Orderly g (checkAllReady g shuffle (tidyUp s player (divide g s player keep))).state := by
  have keepers := h.keepers.filter (· ≠ player)
  refine checkAllReady_cases g shuffle _ (fun nobody => ?_) fun somebody => ?_
  · exact orderly_of_opened (Nat.succ_pos _) rfl nobody
      (List.sublist_nil.mp (keepers.trans (nobody ▸ .refl (tidyUp s player _).waiting))) rfl
      (sound.idle (may.phase ▸ nofun)).1
  · exact { h with
      keepers
      waits := ⟨fun _ => may.phase, fun _ => somebody⟩
      waiting := List.filter_sublist.trans h.waiting
      no_keepers nobody := by simp [tidyUp, h.no_keepers nobody]
      kept tidy limited seat seated ready := by
        simp only [State.trough, tidyUp, getD_set, sound.troughs_length, may.seated, and_true]
        by_cases same : player = seat
        · rw [if_pos same]
          exact kept_few named limited
        · rw [if_neg same]
          exact h.kept tidy limited seat seated fun waits =>
            ready (List.mem_filter.mpr ⟨waits, decide_eq_true (Ne.symm same)⟩) }

theorem move (h : Orderly g s) (sound : Sound g shuffle s) {action}
    (move : Move g shuffle s action t) : Orderly g t := by
  cases move with
  | dig may _ _ => exact h.setHand may _
  | stow may _ _ =>
    exact checkStall_cases g _
      (fun _ => { h.setHand may none with kept tidy := nomatch may.phase.symm.trans tidy })
      fun _ _ => endSearch (s := intoTrough ..) h.round_pos may.seated (List.nil_sublist _)
  | putBack may _ => exact h.passTurn sound may
  | @right player slot _ may top _ =>
    have stopped := endSearch h.round_pos may.seated (List.erase_sublist (a := player))
    have full : s.piles.count [] = 0 :=
      List.count_eq_zero.mpr fun gap => sound.full (may.phase ▸ nofun) _ gap rfl
    have gap : (s.piles.set slot []).count [] = 1 := by
      rw [List.count_set (slot_of_top top), full]; simp
    exact refill_cases g _ slot (fun _ _ _ => { stopped with ended := nofun }) fun empty =>
      ⟨h.round_pos, fun _ => ⟨gap, empty⟩, ⟨(absurd rfl ·), nofun⟩, List.nil_sublist _, .refl _,
        fun _ => rfl, nofun, ⟨nofun, nofun⟩, nofun⟩
  | wrong may _ _ =>
    have stopped := endSearch h.round_pos may.seated (.refl _)
    exact forfeit_cases g _ _ _ (fun _ _ _ => { stopped with ended := nofun }) stopped
  | ready may _ named => exact h.ready sound may named

end Orderly

theorem Sound.invariants (h : Sound g shuffle s) (o : Orderly g s) : Invariants g s :=
  ⟨⟨o.round_pos, h.held_length, h.troughs_length, h.stacks_length, h.heap_length, h.piles_length⟩,
    h.tiles, h.no_mud,
    ⟨fun stopped => (h.idle stopped).1, fun seat _ spot held =>
      ⟨h.held_tile seat spot held, fun other _ => h.held_once seat other spot held⟩⟩,
    h.cardsConserved, ⟨h.full, o.ended⟩, ⟨o.waits, o.waiting, o.keepers, o.no_keepers, o.kept⟩,
    o.active, h.active_seated, o.holder⟩

theorem Reachable.invariants (h : Reachable g shuffle s) (valid : g.ValidWith shuffle)
    (fair : shuffle.Permutes) : Invariants g s :=
  (h.sound valid fair).invariants <|
    h.induct valid fair (orderly_firstState valid) fun orderly sound => orderly.move sound

/-! ## Beginning again -/

theorem fill_named (cards deck : List Card) : fill (cards.map some) deck = cards := by
  induction cards <;> simp [fill, *]

theorem fillEach_named (piles : List (List Card)) (deck) :
    fillEach (piles.map (·.map some)) deck = piles := by
  induction piles generalizing deck <;> simp [fillEach, fill_named, *]

theorem givenStart_startFrom (turns : Turns g s) : givenStart (startFrom g s) shuffle = s := by
  have active : s.active.or (if s.phase = .search then opener g s.round else none) = s.active := by
    have := turns.1
    cases nobody : s.active <;> cases inTurns : g.variant.takeTurns <;> simp_all [opener]
  simp only [givenStart, startFrom, Setup.piles, Setup.drawPile, Setup.stacks, Option.getD_some,
    fill_named, fillEach_named]
  exact congrArg (fun active => { s with active }) active

theorem validPlaces_startFrom (cards : CardsConserved g s) : (startFrom g s).ValidPlaces := by
  have places : (startFrom g s).places = s.allCards.map some := by
    simp [Setup.places, startFrom, Setup.piles, Setup.drawPile, Setup.stacks, State.allCards]
  have named : (startFrom g s).named ++ (startFrom g s).firstCards = s.allCards := by
    rw [Setup.named, places]; simp [startFrom]
  rw [Setup.ValidPlaces, named, places, List.length_map]
  exact ⟨cards.1, cards.2, Nat.zero_le _⟩

theorem Reachable.resumes (h : Reachable g shuffle s) (valid : g.ValidWith shuffle)
    (fair : shuffle.Permutes) (going : s.phase ≠ .over) :
    (startFrom g s).ValidWith shuffle ∧ firstState (startFrom g s) shuffle = s ∧
      apply (startFrom g s) shuffle = apply g shuffle ∧ view (startFrom g s) = view g := by
  have kept := h.invariants valid fair
  have ⟨_, _, _, _, cards, _, _, turns⟩ := kept
  have ⟨variant, players, _, _, tiles⟩ := valid.1
  have again := givenStart_startFrom (shuffle := shuffle) turns
  refine ⟨⟨⟨variant, players, Nat.zero_le _, nofun, tiles⟩,
    fun _ => ⟨validPlaces_startFrom cards, ?_⟩⟩, (if_neg nofun).trans again, rfl, rfl⟩
  rw [again]
  exact ⟨kept, going, ((h.live valid fair).hope going).imp_right And.right⟩

end Pearls
