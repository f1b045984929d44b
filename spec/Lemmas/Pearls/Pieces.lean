import Rules.Pearls.Tidy
import Lemmas.Pearls.Lists

/-! What dealing, paying and returning do to tiles and cards, and what a valid set-up promises. -/

namespace Pearls

variable {g : Setup} {shuffle : Shuffle}

/-! ## Paying -/

theorem pays_perm {joker card} {tiles others : List Tile} (h : tiles.flatten.Perm others.flatten) :
    pays joker tiles card = pays joker others card := by
  have : missing card tiles.flatten = missing card others.flatten :=
    h.foldl_eq' (fun _ _ _ _ _ => List.erase_comm ..) _
  simp only [pays, this, h.countP_eq]

theorem pearl_of_pays {joker tiles} {card : Card} (asks : card.pearls ≠ [])
    (h : pays joker tiles card) : ∃ tile ∈ tiles, tile ≠ mud := by
  refine List.flatten_ne_nil_iff.mp fun bare => asks ?_
  simpa [pays, missing, bare] using h

/-! ## Valid set-ups -/

namespace Setup.Valid

theorem cardsInPlay_mem (valid : g.Valid) : (g.players, g.cardsInPlay) ∈ g.variant.cardsInPlay := by
  have listed := valid.2.1
  unfold Setup.cardsInPlay
  cases found : g.variant.cardsInPlay.lookup g.players with
  | none =>
    obtain ⟨entry, mem, same⟩ := List.mem_map.mp listed
    simpa [same] using List.lookup_eq_none_iff.mp found entry mem
  | some n =>
    obtain ⟨_, _, split, _⟩ := List.lookup_eq_some_iff.mp found
    simp [split]

theorem display (valid : g.Valid) : g.variant.ValidDisplay := valid.1.2.2.2.2.1

theorem players_pos (valid : g.Valid) : 0 < g.players :=
  Nat.lt_of_succ_lt (valid.display.2.2.2 _ valid.cardsInPlay_mem).1.1

theorem display_pos (valid : g.Valid) : 0 < g.variant.display := valid.display.1.1

theorem enough_cards (valid : g.Valid) :
    Between g.variant.display g.variant.allCards.length g.cardsInPlay :=
  (valid.display.2.2.2 _ valid.cardsInPlay_mem).2

theorem winnable (valid : g.Valid) : g.variant.Winnable := valid.1.2.2.2.1

theorem asks_pearls (valid : g.Valid) {card} (h : card ∈ g.variant.allCards) :
    card.pearls ≠ [] := by
  obtain ⟨entry, mem, copy⟩ := List.mem_flatMap.mp h
  rw [List.eq_of_mem_replicate copy]
  exact List.ne_nil_of_length_pos (valid.1.2.2.1.2 entry mem).2.1.1

theorem has_pearl (valid : g.Valid) : ∃ tile ∈ g.variant.allTiles, tile ≠ mud := by
  have : 0 < g.variant.allCards.length := by
    have := valid.enough_cards; have := valid.display_pos; omega
  obtain ⟨card, mem⟩ := List.exists_mem_of_length_pos this
  exact pearl_of_pays (valid.asks_pearls mem) (valid.winnable card mem)

end Setup.Valid

/-! ## Dealing -/

theorem insertSorted_perm (tile : Tile) (tiles) :
    (insertSorted tile tiles).Perm (tile :: tiles) := by
  fun_induction insertSorted tile tiles with
  | case2 first rest _ ih => exact (ih.cons first).trans (.swap ..)
  | _ => exact .refl _

theorem sorted_perm : ∀ tiles : List Tile, (sorted tiles).Perm tiles
  | [] => .refl _
  | tile :: tiles => (insertSorted_perm ..).trans ((sorted_perm tiles).cons tile)

theorem deal_perm {α : Type} [DecidableEq α] {mix : List α → List α} (fair : ∀ l, (mix l).Perm l)
    (items given : List α) : (deal mix items given).Perm items := by
  fun_induction deal mix items given with
  | case1 items => exact fair items
  | case2 items item given mem ih => exact (ih.cons item).trans (List.perm_cons_erase mem).symm
  | case3 items item given _ ih => exact ih

theorem deck_length (valid : g.Valid) (fair : shuffle.Permutes) :
    (deck g shuffle).length = g.cardsInPlay := by
  rw [deck, List.length_take, (deal_perm (fair _) ..).length_eq]
  exact Nat.min_eq_left valid.enough_cards.2

theorem deck_within (fair : shuffle.Permutes) : Within (deck g shuffle) g.variant.allCards :=
  fun card _ => (deal_perm (fair "cards") g.variant.allCards g.firstCards).count_eq card ▸
    (List.take_sublist ..).count_le card

theorem newHeap_eq (g : Setup) (fair : shuffle.Permutes) (round : Nat) (tiles : List Tile) :
    ∃ laid : List Tile, laid.Perm tiles ∧ newHeap g shuffle round tiles =
      laid.map some ++ List.replicate (g.variant.allTiles.length - tiles.length) none :=
  ⟨_, (deal_perm (fair _) ..).trans (sorted_perm tiles), rfl⟩

theorem newHeap_perm (fair : shuffle.Permutes) {round tiles} :
    ((newHeap g shuffle round tiles).filterMap id).Perm tiles := by
  obtain ⟨laid, perm, eq⟩ := newHeap_eq g fair round tiles
  simpa [eq] using perm

theorem newHeap_spots (fair : shuffle.Permutes) {round tiles} :
    (newHeap g shuffle round tiles).map Option.isSome = List.replicate tiles.length true ++
      List.replicate (g.variant.allTiles.length - tiles.length) false := by
  obtain ⟨laid, perm, eq⟩ := newHeap_eq g fair round tiles
  simp [eq, Function.comp_def, List.map_const', perm.length_eq]

theorem newHeap_length (fair : shuffle.Permutes) {round} {tiles : List Tile}
    (room : tiles.length ≤ g.variant.allTiles.length) :
    (newHeap g shuffle round tiles).length = g.variant.allTiles.length := by
  rw [← List.length_map Option.isSome, newHeap_spots fair]
  simp only [List.length_append, List.length_replicate]; omega

/-! ## Returning tiles -/

theorem divide_perm (g s player keep) :
    ((divide g s player keep).kept ++ (divide g s player keep).returned).Perm
      (s.trough player) := by
  cases keep with
  | some index => exact perm_eraseIdx ..
  | none => simp only [divide]; split <;> simp

theorem fillSpots_length (heap tiles) : (fillSpots heap tiles).length = heap.length := by
  fun_induction fillSpots heap tiles <;> simp [*]

theorem fillSpots_spots {one two : List (Option Tile)} (tiles)
    (same : two.map Option.isSome = one.map Option.isSome) :
    (fillSpots two tiles).map Option.isSome = (fillSpots one tiles).map Option.isSome := by
  induction one generalizing two tiles with
  | nil => cases List.map_eq_nil_iff.mp same; rfl
  | cons spot one ih =>
    obtain ⟨spot', two, rfl, head, tail⟩ := List.map_eq_cons_iff.mp same
    match spot, spot', head, tiles with
    | none, none, _, [] => exact same
    | none, none, _, _ :: tiles | some _, some _, _, tiles =>
      simpa [fillSpots] using ih tiles tail

/-- No returned tile is lost, as long as there are spots enough. -/
theorem fillSpots_perm {heap} {tiles : List Tile}
    (room : (heap.filterMap id).length + tiles.length ≤ heap.length) :
    ((fillSpots heap tiles).filterMap id).Perm (heap.filterMap id ++ tiles) := by
  fun_induction fillSpots heap tiles with
  | case1 heap tile tiles ih =>
    exact ((ih (Nat.le_of_succ_le_succ room)).cons tile).trans List.perm_middle.symm
  | case2 lying heap tiles ih =>
    exact (ih (by simp only [List.filterMap_cons, id, List.length_cons] at room; omega)).cons lying
  | case3 heap tiles noGap noTile =>
    match heap, tiles with
    | _, [] => simp
    | [], _ :: _ => simp at room
    | none :: _, _ :: _ => exact (noGap _ _ _ rfl rfl).elim
    | some _ :: _, _ :: _ => exact (noTile _ _ rfl).elim

end Pearls
