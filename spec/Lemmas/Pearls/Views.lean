import Rules.Pearls.Secrets
import Rules.Pearls.View
import Lemmas.Pearls.Sound

/-! Two states that are alike for a viewer give the same view, and no other two states do. -/

namespace Pearls

variable {g h : Setup} {shuffle other : Shuffle} {viewer : Viewer} {s t : State}

theorem Setup.Alike.cases (same : Setup.Alike g h) :
    ∃ firstCards firstTiles situation, h = { g with firstCards, firstTiles, situation } :=
  ⟨h.firstCards, h.firstTiles, h.situation, by rw [← same.1, ← same.2]⟩

theorem Setup.Alike.seats (same : Setup.Alike g h) : h.seats = g.seats :=
  congrArg List.range same.2

theorem map_eq_of_outside {β : Type} {l m : List (List Card)} (same : l.map outside = m.map outside)
    (f : Option Card × Nat → β) : l.map (f ∘ outside) = m.map (f ∘ outside) := by
  rw [← List.map_map, same, List.map_map]

namespace Alike

theorem phase (k : Alike viewer s t) : t.phase = s.phase := by rw [k.rest]
theorem held (k : Alike viewer s t) : t.held = s.held := by rw [k.rest]
theorem troughs (k : Alike viewer s t) : t.troughs = s.troughs := by rw [k.rest]
theorem waiting (k : Alike viewer s t) : t.waiting = s.waiting := by rw [k.rest]
theorem trough (k : Alike viewer s t) : t.trough = s.trough := by rw [k.rest]; rfl

theorem hand (k : Alike viewer s t) : t.hand = s.hand := by
  funext seat
  rw [State.hand, State.hand, k.held]
  cases holds : s.held.getD seat none with
  | none => rfl
  | some spot => simp [k.hands spot (holds ▸ getD_mem (holds ▸ nofun))]

theorem lyingOn (k : Alike viewer s t) (spot) :
    (t.lyingOn spot).isSome = (s.lyingOn spot).isSome := by
  rw [State.lyingOn, State.lyingOn, k.held]
  split
  · rfl
  · exact getD_congr k.heap spot none

theorem spots (k : Alike viewer s t) : t.spots = s.spots := by
  have through (s : State) : s.spots = (s.heap.map Option.isSome).zipIdx.filterMap
      fun (lies, spot) => if lies ∧ some spot ∉ s.held then some spot else none := by
    rw [List.zipIdx_map, List.filterMap_map]; rfl
  rw [through, through, k.heap, k.held]

theorem display (k : Alike viewer s t) : t.display = s.display := map_eq_of_outside k.piles (·.1)

theorem pile (k : Alike viewer s t) (slot) : outside (t.pile slot) = outside (s.pile slot) :=
  getD_congr k.piles slot []

theorem stack (k : Alike viewer s t) (seat) : outside (t.stack seat) = outside (s.stack seat) :=
  getD_congr k.stacks seat []

theorem toAct (k : Alike viewer s t) (same : Setup.Alike g h) : toAct h t = toAct g s := by
  rw [k.rest, Pearls.toAct, same.seats]; rfl

theorem standings (k : Alike viewer s t) (same : Setup.Alike g h) (over : s.phase = .over) :
    standings h t = standings g s := by
  have scores : score h t = score g s := funext fun seat => by
    rw [score, score, same.1, State.stack, getD_congr (k.scored over)]; rfl
  have sizes (seat) : (t.stack seat).length = (s.stack seat).length := congrArg (·.2) (k.stack seat)
  simp only [Pearls.standings, winners, scores, sizes, Setup.seats, same.1, same.2]

theorem legalActions (k : Alike viewer s t) (same : Setup.Alike g h) :
    legalActions h t = legalActions g s := by
  simp only [Pearls.legalActions, handActions, k.hand, k.spots]
  obtain ⟨_, _, _, rfl⟩ := same.cases
  rw [k.rest]; rfl

theorem view (k : Alike viewer s t) (same : Setup.Alike g h) :
    view h t viewer = view g s viewer := by
  have results : result h t = result g s := by
    rw [result, result, k.phase]
    split
    next over => rw [k.standings same over]
    next => rfl
  have own : viewer.map t.stack = viewer.map s.stack := Option.map_congr k.ownStack
  have tops : t.stacks.map (·.head?) = s.stacks.map (·.head?) := map_eq_of_outside k.stacks (·.1)
  have sizes : t.stacks.map (·.length) = s.stacks.map (·.length) := map_eq_of_outside k.stacks (·.2)
  have beneath : t.piles.map (·.length - 1) = s.piles.map (·.length - 1) :=
    map_eq_of_outside k.piles (·.2 - 1)
  simp only [Pearls.view, legalActionsOf, k.legalActions same, results, own, tops, sizes, beneath,
    k.hand, k.spots, k.display, k.drawPile, Setup.seats, same.2]
  rw [k.rest]

end Alike

/-! ## A view shows all the rest -/

theorem Sound.held_eq (sound : Sound g shuffle s) :
    s.held = (g.seats.map s.hand).map (·.map (·.spot)) := by
  refine List.ext_getElem (by simp [Setup.seats, sound.held_length]) fun seat inside _ => ?_
  have tile := sound.held_tile seat
  simp only [List.getD_eq_getElem?_getD, List.getElem?_eq_getElem inside, Option.getD_some] at tile
  cases holds : s.held[seat] with
  | none => simp [Setup.seats, State.hand, inside, holds]
  | some spot =>
    obtain ⟨_, there⟩ := Option.isSome_iff_exists.mp (tile spot holds)
    simp [Setup.seats, State.hand, inside, holds, there]

theorem Sound.tileOf_isSome (sound : Sound g shuffle s) (spot) :
    (s.tileOf spot).isSome ↔ some spot ∈ s.held ∨ spot ∈ s.spots := by
  by_cases held : some spot ∈ s.held
  · obtain ⟨seat, _, holds⟩ := exists_getD_of_mem none held
    simp [held, sound.held_tile seat spot holds]
  · simp [held, mem_spots, lyingOn_eq_some, Option.isSome_iff_exists]

theorem map_outside_eq {l m : List (List Card)} (tops : l.map (·.head?) = m.map (·.head?))
    (beneath : l.map (·.length - 1) = m.map (·.length - 1)) : l.map outside = m.map outside := by
  have through (l : List (List Card)) : l.map outside =
      List.zipWith (fun top n => (top, n + top.toList.length)) (l.map (·.head?))
        (l.map (·.length - 1)) := by
    rw [List.zipWith_map, List.zipWith_self]
    exact List.map_congr_left fun cards _ => by cases cards <;> rfl
  rw [through, through, tops, beneath]

theorem alike_of_view (one : Sound g shuffle s) (two : Sound h other t) (same : Setup.Alike g h)
    (views : view h t viewer = view g s viewer) : Alike viewer s t := by
  simp only [view, View.mk.injEq] at views
  obtain ⟨-, -, phase, -, result, round, spots, hands, troughs, tops, sizes, display, beneath, draw,
    own, waiting, mayKeep, active⟩ := views
  have held : t.held = s.held := by rw [one.held_eq, two.held_eq, hands]
  refine { rest := ?_, heap := ?_, hands := ?_, drawPile := draw, ownStack := ?_, scored := ?_
           piles := map_outside_eq display beneath
           stacks := map_outside_eq tops (by
             simpa [Function.comp_def] using congrArg (List.map (· - 1)) sizes) }
  · rw [← phase, ← round, ← held, ← troughs, ← waiting, ← mayKeep, ← active]
  · refine map_eq_of_getD (by rw [one.heap_length, two.heap_length, same.1]) none fun spot _ => ?_
    rw [Bool.eq_iff_iff, ← State.tileOf, ← State.tileOf, one.tileOf_isSome, two.tileOf_isSome, held,
      spots]
  · intro spot mem
    obtain ⟨seat, seated, holds⟩ := exists_getD_of_mem none mem
    obtain ⟨tile, there⟩ := Option.isSome_iff_exists.mp (one.held_tile seat spot holds)
    rw [same.seats, List.map_inj_left] at hands
    have theirs := (hands seat (List.mem_range.mpr (one.held_length ▸ seated))).trans
      ((hand_eq_some (hand := ⟨spot, tile⟩)).mpr ⟨holds, there⟩)
    exact (hand_eq_some.mp theirs).2.trans there.symm
  · rintro seat rfl; exact own
  · intro over
    simp only [Pearls.result, phase, over, if_true, Option.some.injEq, standings, Result.mk.injEq,
      same.seats, List.map_inj_left, score, same.1, Nat.add_right_cancel_iff] at result
    refine map_eq_of_getD (by rw [one.stacks_length, two.stacks_length, same.2]) []
      fun seat seated => result.2 seat (List.mem_range.mpr (one.stacks_length ▸ seated))

end Pearls
