import Lemmas.Pearls.Views

/-! Every rule treats two states that are alike for a viewer in the same way. -/

namespace Pearls

variable {g h : Setup} {shuffle other : Shuffle} {viewer : Viewer} {s t : State} {player : Seat}

theorem outside_append {a b c d : List Card} (upper : outside a = outside b)
    (lower : outside c = outside d) : outside (a ++ c) = outside (b ++ d) := by
  simp only [outside, Prod.mk.injEq] at upper lower
  simp only [outside, List.head?_append, List.length_append, upper, lower]

theorem points_append (a b : List Card) : points (a ++ b) = points a + points b := by
  simp [points]

/-- Two steps tell the same events, and end in states that are alike. -/
structure AlikeSteps (viewer : Viewer) (one two : Step State Event) : Prop where
  events : two.events = one.events
  state : Alike viewer one.state two.state

theorem AlikeSteps.after {one two} (k : AlikeSteps viewer one two) (earlier : List Event) :
    AlikeSteps viewer ⟨one.state, earlier ++ one.events⟩ ⟨two.state, earlier ++ two.events⟩ :=
  ⟨congrArg (earlier ++ ·) k.events, k.state⟩

namespace Alike

theorem takeUp (k : Alike viewer s t) {spot} (shown : t.tileOf spot = s.tileOf spot) :
    Alike viewer { s with held := s.held.set player (some spot) }
      { t with held := t.held.set player (some spot) } :=
  { k with
    rest := by rw [k.rest]
    hands _ mem := (List.mem_or_eq_of_mem_set mem).elim (k.hands _) (Option.some.inj · ▸ shown) }

theorem letGo (k : Alike viewer s t) (pass : Option Seat → Option Seat) :
    Alike viewer { s with held := s.held.set player none, active := pass s.active }
      { t with held := t.held.set player none, active := pass t.active } :=
  { k with
    rest := by rw [k.rest]
    hands _ mem := (List.mem_or_eq_of_mem_set mem).elim (k.hands _) nofun }

theorem intoTrough (k : Alike viewer s t) (hand) :
    Alike viewer (intoTrough s player hand) (intoTrough t player hand) :=
  { k with
    rest := by rw [k.rest]; rfl
    heap := by simp only [Pearls.intoTrough, List.map_set, k.heap]
    hands spot mem := by
      have length : t.heap.length = s.heap.length := by simpa using congrArg List.length k.heap
      have tile := (k.letGo (player := player) id).hands spot mem
      simp only [State.tileOf] at tile
      simp only [State.tileOf, Pearls.intoTrough, getD_set, length, tile] }

theorem endSearch (k : Alike viewer s t) (same : Setup.Alike g h) (keepers) :
    Alike viewer (endSearch g s keepers) (endSearch h t keepers) :=
  { k with
    rest := by obtain ⟨_, _, _, rfl⟩ := same.cases; rw [k.rest]; rfl
    hands _ mem := nomatch List.eq_of_mem_replicate mem
    scored := nofun }

theorem checkStall (k : Alike viewer s t) (same : Setup.Alike g h)
    (loose : t.looseTiles.Perm s.looseTiles) :
    AlikeSteps viewer (checkStall g s) (checkStall h t) := by
  have left : pearlLeft t = pearlLeft s := loose.any_eq
  have can : claimable h t = claimable g s := by rw [claimable, k.display, k.troughs, same.1]; rfl
  rw [Pearls.checkStall, Pearls.checkStall, left, can]
  split
  · exact ⟨rfl, k⟩
  · exact ⟨by simp only [putBackEvents, k.held], k.endSearch same []⟩

/-- Both games change a pile and a stack, in ways that look the same. -/
theorem moveCards (k : Alike viewer s t) (tidy : s.phase = .tidy) (slot) {pile pile' stack stack'}
    (piles : outside pile' = outside pile) (stacks : outside stack' = outside stack)
    (own : viewer = some player → stack' = stack) :
    Alike viewer { s with piles := s.piles.set slot pile, stacks := s.stacks.set player stack }
      { t with piles := t.piles.set slot pile', stacks := t.stacks.set player stack' } :=
  { k with
    rest := by rw [k.rest]
    piles := by simp only [List.map_set, k.piles, piles]
    stacks := by simp only [List.map_set, k.stacks, stacks]
    ownStack seat looks := by
      have length : t.stacks.length = s.stacks.length := by
        simpa using congrArg List.length k.stacks
      simp only [State.stack, getD_set, length]
      split
      next same => exact own (same.1 ▸ looks)
      next => exact k.ownStack seat looks
    scored over := nomatch tidy.symm.trans over }

theorem refill (k : Alike viewer s t) (same : Setup.Alike g h) (slot)
    (next : t.drawPile.head? = s.drawPile.head?)
    (scored : s.drawPile = [] → t.stacks.map points = s.stacks.map points) :
    AlikeSteps viewer (refill g s slot) (refill h t slot) := by
  have size := k.drawPile
  unfold Pearls.refill
  cases mine : s.drawPile <;> cases theirs : t.drawPile <;>
    rw [mine, theirs] at next size <;> cases next
  · have over : Alike viewer { s with phase := .over, drawPile := [], waiting := [], mayKeep := [] }
        { t with phase := .over, drawPile := [], waiting := [], mayKeep := [] } :=
      { k with rest := by rw [k.rest], drawPile := rfl, scored _ := scored mine }
    exact ⟨congrArg (fun result => [Event.gameOver result]) (over.standings same rfl), over⟩
  · exact ⟨rfl, { k with
      rest := by rw [k.rest]
      drawPile := Nat.succ.inj size
      piles := by simp only [List.map_set, k.piles] }⟩

theorem rightClaim (k : Alike viewer s t) (same : Setup.Alike g h) {slot}
    (shown : shownByRightClaim t slot = shownByRightClaim s slot) :
    AlikeSteps viewer (rightClaim g s player slot) (rightClaim h t player slot) := by
  have ⟨pile, next, scored⟩ : t.pile slot = s.pile slot ∧ t.drawPile.head? = s.drawPile.head? ∧
      (s.drawPile = [] → t.stacks.map points = s.stacks.map points) := by
    revert shown
    unfold shownByRightClaim
    cases s.drawPile <;> cases t.drawPile <;> simp +contextual
  have taken := (k.endSearch same (g.seats.erase player)).moveCards (player := player) rfl slot
    (pile := []) rfl (outside_append (k.pile slot) (k.stack player))
    fun looks => by rw [pile, k.ownStack _ looks]
  have refilled := taken.refill same slot next fun empty => by
    have before : points (t.stack player) = points (s.stack player) := getD_congr (scored empty) ..
    simp only [Pearls.endSearch, List.map_set, points_append, scored empty, pile, before]
  rw [Pearls.rightClaim, Pearls.rightClaim, same.seats]
  exact ⟨List.cons_eq_cons.mpr ⟨congrArg _ pile, refilled.events⟩, refilled.state⟩

theorem forfeit (k : Alike viewer s t) (same : Setup.Alike g h) (tidy : s.phase = .tidy) {slot}
    (shown : shownByWrongClaim h t player = shownByWrongClaim g s player) :
    AlikeSteps viewer (forfeit g s player slot) (forfeit h t player slot) := by
  have stack := k.stack player
  have own := k.ownStack player
  revert shown stack own
  simp only [Pearls.forfeit, shownByWrongClaim, same.1]
  match g.variant.penalty, s.stack player, t.stack player with
  | false, _, _ | true, [], [] => exact fun _ _ _ => ⟨rfl, k⟩
  | true, [], _ :: _ | true, _ :: _, [] => simp [outside]
  | true, lost :: mine, _ :: theirs =>
    intro shown stack own
    obtain ⟨rfl, size⟩ : _ = lost ∧ theirs.length = mine.length := by simpa [outside] using stack
    have top : theirs.head? = mine.head? := by
      cases theirs <;> cases mine <;> simp_all
    exact ⟨rfl, k.moveCards tidy slot (outside_append (k.pile slot) rfl) (Prod.ext top size)
      fun looks => (List.cons.inj (own looks)).2⟩

theorem tidyUp (k : Alike viewer s t) (empty : ∀ spot, some spot ∉ s.held) (tiles) :
    Alike viewer (tidyUp s player tiles) (tidyUp t player tiles) :=
  { k with
    rest := by rw [k.rest]; rfl
    heap := fillSpots_spots _ k.heap
    hands _ mem := (empty _ mem).elim }

theorem checkAllReady (k : Alike viewer s t) (same : Setup.Alike g h) (fair : shuffle.Permutes)
    (fair' : other.Permutes) (empty : ∀ spot, some spot ∉ s.held) :
    AlikeSteps viewer (checkAllReady g shuffle s) (checkAllReady h other t) := by
  have size : t.looseTiles.length = s.looseTiles.length := by
    simpa [State.looseTiles, List.length_filterMap_eq_countP, List.countP_map, Function.comp_def]
      using congrArg (List.countP id) k.heap
  rw [Pearls.checkAllReady, Pearls.checkAllReady, k.waiting, size]
  split
  · exact ⟨by rw [k.rest], { k with
      rest := by obtain ⟨_, _, _, rfl⟩ := same.cases; rw [k.rest]; rfl
      heap := (newHeap_spots fair').trans (by rw [size, same.1]; exact (newHeap_spots fair).symm)
      hands _ mem := (empty _ mem).elim
      scored := nofun }⟩
  · exact ⟨rfl, k⟩

end Alike

/-! ## The reducer -/

/-- Two outcomes are the same refusal, or two steps, which are alike if `given` holds. -/
inductive Agree (viewer : Viewer) (given : Prop) : Outcome → Outcome → Prop
  | refused {reason} : Agree viewer given (.error reason) (.error reason)
  | accepted {one two} :
      (given → AlikeSteps viewer one two) → Agree viewer given (.ok one) (.ok two)

theorem Agree.guard {given one two reason} {c d : Prop} [Decidable c] [Decidable d] (same : d ↔ c)
    (otherwise : ¬ c → Agree viewer given one two) :
    Agree viewer given (if c then .error reason else one) (if d then .error reason else two) := by
  by_cases holds : c
  · rw [if_pos holds, if_pos (same.mpr holds)]; exact .refused
  · rw [if_neg holds, if_neg (mt same.mp holds)]; exact otherwise holds

/-- What it takes for an accepted action to give the same events in both games. -/
structure SameNews (g h : Setup) (shuffle other : Shuffle) (s t : State) (action : Action) :
    Prop where
  sound : Sound g shuffle s
  fair : shuffle.Permutes
  fair' : other.Permutes
  tiles : t.allTiles.Perm s.allTiles
  shown : turnedFaceUp h t action = turnedFaceUp g s action

theorem Alike.apply (k : Alike viewer s t) (same : Setup.Alike g h) (action) :
    Agree viewer (SameNews g h shuffle other s t action)
      (apply g shuffle s action) (apply h other t action) := by
  unfold Pearls.apply
  refine .guard (by rw [k.phase]) fun _ => .guard (by rw [same.2]) fun _ =>
    .guard (by rw [k.phase]) fun phase => .guard (by rw [k.rest]; rfl) fun _ => ?_
  cases action with
  | dig player spot =>
    refine .guard (by rw [k.hand]) fun _ => ?_
    have lies := k.lyingOn spot
    cases mine : s.lyingOn spot <;> cases theirs : t.lyingOn spot <;> rw [mine, theirs] at lies <;>
      cases lies
    · exact .refused
    · refine .accepted fun news => ?_
      cases theirs.symm.trans ((Shown.tile.inj news.shown).trans mine)
      exact ⟨rfl, k.takeUp ((lyingOn_eq_some.mp theirs).2.trans (lyingOn_eq_some.mp mine).2.symm)⟩
  | stow player =>
    simp only [stow, k.hand]
    split
    next => exact .refused
    next hand holds =>
      refine .guard .rfl fun _ => .accepted fun news =>
        .after ((k.intoTrough hand).checkStall same ?_) _
      have loose := news.tiles
      rw [State.allTiles, State.allTiles, k.troughs, List.perm_append_right_iff] at loose
      exact ((looseTiles_intoTrough (k.hand ▸ holds)).symm.trans
        (loose.trans (looseTiles_intoTrough holds))).cons_inv
  | putBack player =>
    simp only [putBack, k.hand, same.2]
    split
    · exact .refused
    · exact .accepted fun _ => ⟨rfl, k.letGo _⟩
  | claim player slot =>
    have top : (t.pile slot).head? = (s.pile slot).head? := congrArg (·.1) (k.pile slot)
    simp only [claim, top, k.trough, same.1, putBackEvents, k.held]
    split
    next => exact .refused
    next card found =>
      refine .accepted fun news => .after ?_ _
      have shown := news.shown
      simp only [turnedFaceUp, top, found, Option.any_some, k.trough, same.1] at shown
      split
      next paid => exact k.rightClaim same (by simpa only [if_pos paid] using shown)
      next unpaid =>
        rw [if_neg unpaid, if_neg unpaid] at shown
        rw [wrongClaim, wrongClaim, same.seats]
        exact (k.endSearch same _).forfeit same rfl shown
  | ready player keep =>
    have ⟨names, divides⟩ : mayName h t = mayName g s ∧ divide h t = divide g s := by
      obtain ⟨_, _, _, rfl⟩ := same.cases; rw [k.rest]; exact ⟨rfl, rfl⟩
    simp only [ready, names, divides, k.waiting]
    refine .guard .rfl fun _ => .guard .rfl fun _ => .accepted fun news => .after ?_ _
    have empty (spot) : some spot ∉ s.held := by
      simp [(news.sound.idle (Decidable.not_not.mp phase ▸ nofun)).1]
    exact (k.tidyUp empty _).checkAllReady same news.fair news.fair' empty

theorem Alike.same_choices (k : Alike viewer s t) (same : Setup.Alike g h) :
    Pearls.toAct h t = Pearls.toAct g s ∧ Pearls.legalActions h t = Pearls.legalActions g s ∧
    ∀ action reason, Pearls.apply h other t action = .error reason ↔
      Pearls.apply g shuffle s action = .error reason := by
  refine ⟨k.toAct same, k.legalActions same, fun action reason => ?_⟩
  have agree := k.apply (shuffle := shuffle) (other := other) same action
  generalize Pearls.apply g shuffle s action = one, Pearls.apply h other t action = two at agree
  cases agree <;> simp

theorem Alike.same_events (k : Alike viewer s t) (same : Setup.Alike g h) {action one two}
    (news : SameNews g h shuffle other s t action)
    (inOne : Pearls.apply g shuffle s action = .ok one)
    (inTwo : Pearls.apply h other t action = .ok two) :
    redact two.events viewer = redact one.events viewer ∧ Alike viewer one.state two.state := by
  have agree := k.apply (shuffle := shuffle) (other := other) same action
  rw [inOne, inTwo] at agree
  cases agree with
  | accepted alike => exact ⟨(alike news).events, (alike news).state⟩

end Pearls
