import Rules.Pearls.Apply
import Lemmas.Pearls.Lists

/-! The ways in which `apply` accepts an action, as cases for the other proofs to go through. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle} {s t : State} {action : Action} {player : Seat}

/-- A seat may act in this phase: none of the refusals that fit every action applies. -/
structure MayAct (g : Setup) (s : State) (phase : Phase) (player : Seat) : Prop where
  phase : s.phase = phase
  seated : player < g.players
  turn : hasTurn s player

/-- `apply` accepts the action, and gives this state. -/
inductive Move (g : Setup) (shuffle : Shuffle) (s : State) : Action → State → Prop
  | dig {player spot tile} (may : MayAct g s .search player) (empty : s.hand player = none)
      (lying : s.lyingOn spot = some tile) :
      Move g shuffle s (.dig player spot) { s with held := s.held.set player (some spot) }
  | stow {player hand} (may : MayAct g s .search player) (holds : s.hand player = some hand)
      (pearl : hand.tile ≠ mud) :
      Move g shuffle s (.stow player) (checkStall g (intoTrough s player hand)).state
  | putBack {player hand} (may : MayAct g s .search player) (holds : s.hand player = some hand) :
      Move g shuffle s (.putBack player)
        { s with held := s.held.set player none, active := s.active.map (leftOf g.players) }
  | right {player slot card} (may : MayAct g s .search player)
      (top : (s.pile slot).head? = some card) (paid : pays g.variant.joker (s.trough player) card) :
      Move g shuffle s (.claim player slot) (rightClaim g s player slot).state
  | wrong {player slot card} (may : MayAct g s .search player)
      (top : (s.pile slot).head? = some card)
      (unpaid : ¬ pays g.variant.joker (s.trough player) card) :
      Move g shuffle s (.claim player slot) (wrongClaim g s player slot).state
  | ready {player keep} (may : MayAct g s .tidy player) (waits : player ∈ s.waiting)
      (named : keep.all (mayName g s player)) :
      Move g shuffle s (.ready player keep)
        (checkAllReady g shuffle (tidyUp s player (divide g s player keep))).state

/-- The rule that `apply` hands an action to. -/
def ruleFor (g : Setup) (shuffle : Shuffle) (s : State) : Action → Outcome
  | .dig player spot => dig s player spot
  | .stow player => stow g s player
  | .putBack player => putBack g s player
  | .claim player slot => claim g s player slot
  | .ready player keep => ready g shuffle s player keep

theorem apply_eq_ruleFor (may : MayAct g s action.phase action.player) :
    apply g shuffle s action = ruleFor g shuffle s action := by
  have running : action.phase ≠ .over := by cases action <;> nofun
  rw [apply.eq_def, if_neg (may.phase ▸ running), if_neg (Nat.not_le.mpr may.seated),
    if_neg (not_not_intro may.phase), if_neg (not_not_intro may.turn)]
  cases action <;> rfl

theorem mayAct_of_apply {step} (h : apply g shuffle s action = .ok step) :
    MayAct g s action.phase action.player := by
  unfold apply at h
  iterate 4 (split at h; cases h)
  next _ seated phase turn =>
    exact ⟨Decidable.not_not.mp phase, Nat.not_le.mp seated, Decidable.not_not.mp turn⟩

theorem move_of_apply {step} (h : apply g shuffle s action = .ok step) :
    Move g shuffle s action step.state := by
  have may := mayAct_of_apply h
  rw [apply_eq_ruleFor may] at h
  cases action with
  | dig player spot =>
    simp only [ruleFor, dig] at h
    iterate 2 (split at h; cases h)
    next empty _ _ lying => cases h; exact .dig may (by simpa using empty) lying
  | stow player =>
    simp only [ruleFor, stow] at h
    iterate 2 (split at h; cases h)
    next holds pearl => cases h; exact .stow may holds pearl
  | putBack player =>
    simp only [ruleFor, putBack] at h
    split at h <;> cases h
    next holds => exact .putBack may holds
  | claim player slot =>
    simp only [ruleFor, claim] at h
    split at h <;> cases h
    next top =>
      dsimp only
      split
      next paid => exact .right may top paid
      next unpaid => exact .wrong may top unpaid
  | ready player keep =>
    simp only [ruleFor, ready] at h
    iterate 2 (split at h; cases h)
    next waits named =>
      cases h; exact .ready may (Decidable.not_not.mp waits) (Decidable.not_not.mp named)

theorem Move.mayAct (move : Move g shuffle s action t) : MayAct g s action.phase action.player := by
  cases move <;> assumption

theorem Move.accepted (move : Move g shuffle s action t) :
    ∃ step, apply g shuffle s action = .ok step ∧ step.state = t := by
  rw [apply_eq_ruleFor move.mayAct]
  cases move with
  | dig _ empty lying => simp [ruleFor, Pearls.dig, empty, lying]
  | stow _ holds pearl => simp [ruleFor, Pearls.stow, holds, pearl, Step.andThen]
  | putBack _ holds => simp [ruleFor, Pearls.putBack, holds]
  | right _ top paid => simp [ruleFor, claim, top, paid]
  | wrong _ top unpaid => simp [ruleFor, claim, top, unpaid]
  | ready _ waits named => simp [ruleFor, Pearls.ready, waits, named, Step.andThen]

/-- What every move preserves, holds after any series of actions. -/
theorem play_preserves {P : State → Prop}
    (step : ∀ {s action t}, P s → Move g shuffle s action t → P t) {actions} (start : P s)
    (h : play g shuffle s actions = .ok t) : P t := by
  fun_induction play g shuffle s actions with
  | case1 => cases h; exact start
  | case2 s action later next accepted ih => exact ih (step start (move_of_apply accepted)) h
  | case3 => cases h

/-! ## Reading the table -/

theorem hand_eq_some {hand} : s.hand player = some hand ↔
    s.held.getD player none = some hand.spot ∧ s.tileOf hand.spot = some hand.tile := by
  obtain ⟨spot, tile⟩ := hand
  simp only [State.hand, bind, pure, Option.bind_eq_some_iff, Option.some.injEq, Hand.mk.injEq]
  exact ⟨fun ⟨_, held, _, lying, rfl, rfl⟩ => ⟨held, lying⟩,
    fun ⟨held, lying⟩ => ⟨_, held, _, lying, rfl, rfl⟩⟩

theorem lyingOn_eq_some {spot tile} :
    s.lyingOn spot = some tile ↔ some spot ∉ s.held ∧ s.tileOf spot = some tile := by
  simp [State.lyingOn]

theorem mem_spots {spot} : spot ∈ s.spots ↔ ∃ tile, s.lyingOn spot = some tile := by
  simp only [State.spots, List.mem_filterMap, Prod.exists, List.mem_zipIdx_iff_getElem?,
    lyingOn_eq_some, State.tileOf, List.getD_eq_getElem?_getD]
  constructor
  · rintro ⟨_ | tile, i, lying, h⟩ <;> simp at h
    obtain ⟨free, rfl⟩ := h
    exact ⟨tile, free, by simp [lying]⟩
  · rintro ⟨tile, free, lying⟩
    exact ⟨some tile, spot, by simpa [Option.getD_eq_iff] using lying, by simp [free]⟩

theorem looseTiles_intoTrough {hand} (holds : s.hand player = some hand) :
    s.looseTiles.Perm (hand.tile :: (intoTrough s player hand).looseTiles) :=
  perm_filterMap_set_none (hand_eq_some.mp holds).2

theorem pearlLeft_iff : pearlLeft s ↔ ∃ tile ∈ s.looseTiles, tile ≠ mud := by
  simp [pearlLeft]

/-! ## The cases within an action -/

theorem checkStall_cases (g s) {P : State → Prop} (goesOn : pearlLeft s ∨ claimable g s → P s)
    (stalls : ¬ pearlLeft s → ¬ claimable g s → P (endSearch g s [])) :
    P (checkStall g s).state := by
  unfold checkStall
  split
  next h => exact goesOn h
  next h => exact stalls (h ∘ .inl) (h ∘ .inr)

theorem refill_cases (g s slot) {P : State → Prop}
    (dealt : ∀ card rest, s.drawPile = card :: rest →
      P { s with piles := s.piles.set slot [card], drawPile := rest })
    (over : s.drawPile = [] → P { s with phase := .over, waiting := [], mayKeep := [] }) :
    P (refill g s slot).state := by
  unfold refill
  split
  next h => exact dealt _ _ h
  next h => exact over h

theorem forfeit_cases (g s player slot) {P : State → Prop}
    (paid : ∀ card rest, s.stack player = card :: rest → P { s with
      piles := s.piles.set slot (s.pile slot ++ [card]), stacks := s.stacks.set player rest })
    (free : P s) : P (forfeit g s player slot).state := by
  unfold forfeit
  split
  next h => exact paid _ _ h
  next => exact free

theorem checkAllReady_cases (g) (shuffle : Shuffle) (s) {P : State → Prop}
    (starts : s.waiting = [] → P (nextRound g shuffle s)) (waits : s.waiting ≠ [] → P s) :
    P (checkAllReady g shuffle s).state := by
  unfold checkAllReady
  split
  next h => exact starts h
  next h => exact waits h

end Pearls
