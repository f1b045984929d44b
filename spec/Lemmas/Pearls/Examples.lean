import Rules.Pearls.Builtins
import Lemmas.Pearls.Views

/-! Particular variants and games, which Lean's kernel checks by running the rules. -/

namespace Pearls

variable {shuffle : Shuffle}

theorem standard_valid : Variant.standard.Valid := by decide +kernel

theorem jokers_valid : Variant.jokers.Valid := by decide +kernel

theorem plain_valid {v : Variant} {players} (valid : v.Valid)
    (allowed : players ∈ v.cardsInPlay.map (·.1)) :
    Setup.ValidWith { variant := v, players } shuffle :=
  ⟨⟨valid, allowed, Nat.zero_le _, nofun, nofun⟩, (absurd rfl ·)⟩

theorem builtins_valid : ∀ variant ∈ [Variant.standard, .gentle, .jokers, .turns],
    ∀ players ∈ [2, 3, 4], Setup.ValidWith { variant, players } shuffle := by
  simp only [List.forall_mem_cons (l := _ :: _) (α := Variant), List.forall_mem_singleton]
  exact ⟨fun _ => plain_valid standard_valid, fun _ => plain_valid (v := .gentle) standard_valid,
    fun _ => plain_valid jokers_valid, fun _ => plain_valid (v := .turns) jokers_valid⟩

theorem house_valid : Setup.ValidWith (shuffle := shuffle) {
    variant := { Variant.turns with headStart := [0, 2], tieBreak := .mostCards }, players := 3
    firstCards := [⟨["blue", "red", "red"], 1⟩], firstTiles := [[["red"], mud], [["white"]]] } := by
  have ⟨colors, tiles, cards, winnable, display, _⟩ := jokers_valid
  refine ⟨⟨⟨colors, tiles, cards, winnable, display, ?_⟩, ?_⟩, (absurd rfl ·)⟩ <;> decide +kernel

/-- The shuffle that changes nothing. -/
def unshuffled : Shuffle := fun _ items => items

theorem unshuffled_permutes : Shuffle.Permutes unshuffled := fun _ _ => .refl _

/-- A shuffle that leaves the first three items, and so the display, and turns the rest round. -/
def turnedRound : Shuffle := fun _ items => items.take 3 ++ (items.drop 3).reverse

theorem turnedRound_permutes : Shuffle.Permutes turnedRound := fun _ items =>
  ((List.reverse_perm _).append_left _).trans (.of_eq (List.take_append_drop 3 items))

theorem secrets_differ : ∃ shuffle other : Shuffle, shuffle.Permutes ∧ other.Permutes ∧
    let s := firstState { variant := .standard, players := 2 } shuffle
    let t := firstState { variant := .standard, players := 2 } other
    Alike (some 0) s t ∧ s.heap ≠ t.heap ∧ s.drawPile ≠ t.drawPile := by
  refine ⟨unshuffled, turnedRound, unshuffled_permutes, turnedRound_permutes,
    { rest := rfl, hands := ?_, stacks := rfl, ownStack := fun _ _ => rfl, scored := fun _ => rfl
      heap := (newHeap_spots turnedRound_permutes).trans (newHeap_spots unshuffled_permutes).symm
      drawPile := by decide +kernel
      piles := by decide +kernel }, by decide +kernel⟩
  exact fun _ mem => nomatch List.eq_of_mem_replicate mem

/-- Two blue pearls and some mud, and one card that asks for both pearls. -/
def tiny : Setup where
  players := 2
  variant := {
    display := 1, keep := .one, penalty := true, joker := none, cardsInPlay := [(2, 1)]
    colors := ["blue"], tiles := [⟨mud, 1⟩, ⟨["blue"], 2⟩], cards := [⟨["blue", "blue"], 1, 1⟩] }

/-- Seat 0 has stowed one pearl, seat 1 holds the other, and `last` lies face down. -/
def beforeStall (last : Tile) : State :=
  { firstState tiny unshuffled with
    heap := [some last, none, some ["blue"]], held := [none, some 2], troughs := [[["blue"]], []] }

theorem stall_tells : ∃ (g : Setup) (shuffle : Shuffle) (s t : State) (one two : Step State Event),
    g.ValidWith shuffle ∧ shuffle.Permutes ∧ Reachable g shuffle s ∧ Alike none s t ∧
    apply g shuffle s (.stow 1) = .ok one ∧ apply g shuffle t (.stow 1) = .ok two ∧
    .stalled ∈ one.events ∧ .stalled ∉ two.events :=
  ⟨tiny, unshuffled, beforeStall mud, beforeStall ["blue"], _, _, by decide +kernel,
    unshuffled_permutes, ⟨[.dig 0 1, .stow 0, .dig 1 2], rfl⟩,
    ⟨rfl, rfl, fun spot mem => by cases (show spot = 2 by simpa [beforeStall] using mem); rfl,
      rfl, rfl, rfl, nofun, nofun⟩,
    rfl, rfl, by decide +kernel, by decide +kernel⟩

/-- A situation in which `covered` lies beneath the card on show, and `last` is to come. -/
def naming (covered last : Card) : Setup where
  players := 2
  variant := { tiny.variant with
    cardsInPlay := [(2, 3)], cards := [⟨["blue"], 1, 1⟩, ⟨["blue"], 2, 1⟩, ⟨["blue"], 3, 1⟩] }
  situation := { piles := some [[none, covered]], drawPile := some [last] }

theorem named_differ : ∃ (g h : Setup) (shuffle : Shuffle),
    g.ValidWith shuffle ∧ h.ValidWith shuffle ∧ shuffle.Permutes ∧ Setup.Alike g h ∧
    let s := firstState g shuffle
    let t := firstState h shuffle
    view g s (some 0) = view h t (some 0) ∧ s.piles ≠ t.piles ∧ s.drawPile ≠ t.drawPile :=
  ⟨naming ⟨["blue"], 2⟩ ⟨["blue"], 3⟩, naming ⟨["blue"], 3⟩ ⟨["blue"], 2⟩, unshuffled,
    by decide +kernel, by decide +kernel, unshuffled_permutes, ⟨rfl, rfl⟩, by decide +kernel⟩

end Pearls
