-- The rules P1 to P13 of pearls, in Murphi.
--
-- Tiles that look alike are one kind, and so are cards. Kinds and colors are numbered from 1.
-- check.py puts the variant in front of this text (`--print` shows the whole):
--
--   PLAYERS, DISPLAY, PENALTY, CARDS_IN_PLAY (for that many players)
--   KEEP                                           one of KEEP_NONE, KEEP_ONE and KEEP_ALL
--   COLORS, JOKER                                  JOKER is COLORS + 1, on no tile if it is null
--   TILES, TILE_KINDS, tile_copies(tile), on_tile(tile, color)
--   CARDS, CARD_KINDS, card_copies(card), on_card(card, color), points(card), ALL_POINTS
--
-- A shuffle is a series of free choices, in the phases `dealing` and `shuffling`. The players never
-- see those two phases. Rounds are not numbered, as only a shuffle's label depends on the number.

const
  NONE: 0;  -- no tile, or no card
  NO_INDEX: -1;

type
  Seat: 0 .. PLAYERS - 1;
  Slot: 0 .. DISPLAY - 1;
  Spot: 0 .. TILES - 1;
  Depth: 0 .. CARDS_IN_PLAY - 1;
  Color: 1 .. JOKER;
  TileKind: 1 .. TILE_KINDS;
  CardKind: 1 .. CARD_KINDS;
  Tile: NONE .. TILE_KINDS;
  Card: NONE .. CARD_KINDS;
  Tiles: array [Spot] of Tile;
  Cards: array [Depth] of Card;  -- the top card first, and NONE after the last
  Pearls: 0 .. 4 * TILES + 12;  -- all that the tiles or a card can show

var
  phase: enum { dealing, shuffling, searching, tidying, over };
  loose: array [TileKind] of 0 .. TILES;  -- being shuffled
  heap: Tiles;
  hand: array [Seat] of record tile: Tile; spot: Spot; end;
  trough: array [Seat] of Tiles;  -- in the order stowed, and NONE after the last
  undealt: array [CardKind] of 0 .. CARDS;
  pile: array [Slot] of Cards;
  draw_pile: Cards;
  stack: array [Seat] of Cards;
  waiting: array [Seat] of boolean;
  may_keep: array [Seat] of boolean;
  score: array [Seat] of 0 .. ALL_POINTS;
  won: array [Seat] of boolean;


-- Handling tiles and cards ------------------------------------------------------------------------

-- P1
function has_pearls(tile: Tile): boolean;
begin
  return tile != NONE & exists color: Color do on_tile(tile, color) > 0 end;
end;

procedure put_on_first_gap(var tiles: Tiles; tile: TileKind);
begin
  for spot: Spot do
    if tiles[spot] = NONE then
      tiles[spot] := tile;
      return;
    end;
  end;
  error "there is no room for a tile";
end;

function size(var cards: Cards): 0 .. CARDS_IN_PLAY;
begin
  for depth: Depth do
    if cards[depth] = NONE then return depth; end;
  end;
  return CARDS_IN_PLAY;
end;

procedure put_under(var cards: Cards; card: CardKind);
begin
  cards[size(cards)] := card;
end;

procedure move_top_under(var source: Cards; var target: Cards);
begin
  put_under(target, source[0]);
  for depth: Depth do
    source[depth] := depth + 1 < CARDS_IN_PLAY ? source[depth + 1] : NONE;
  end;
end;


-- Setting up --------------------------------------------------------------------------------------

startstate "set_up (P1)"
begin
  for tile: TileKind do loose[tile] := tile_copies(tile); end;
  for card: CardKind do undealt[card] := card_copies(card); end;
  clear heap; clear hand; clear trough;
  clear pile; clear draw_pile; clear stack;
  clear waiting; clear may_keep; clear score; clear won;
  phase := dealing;
end;

ruleset card: CardKind do
  rule "deal (P2)"
    phase = dealing & undealt[card] > 0
  ==>
  var dealt: 0 .. CARDS_IN_PLAY;
  begin
    dealt := size(draw_pile);
    for slot: Slot do dealt := dealt + size(pile[slot]); end;
    if dealt < DISPLAY then put_under(pile[dealt], card); else put_under(draw_pile, card); end;
    undealt[card] := undealt[card] - 1;
    if dealt + 1 = CARDS_IN_PLAY then phase := shuffling; end;
  end;
end;

ruleset tile: TileKind do
  rule "lay_out (P3)"
    phase = shuffling & loose[tile] > 0
  ==>
  begin
    loose[tile] := loose[tile] - 1;
    put_on_first_gap(heap, tile);
  end;
end;

rule "start_search (P3)"
  phase = shuffling & forall tile: TileKind do loose[tile] = 0 end
==>
begin
  phase := searching;
end;


-- The search --------------------------------------------------------------------------------------

-- P5
procedure put_back(seat: Seat);
begin
  heap[hand[seat].spot] := hand[seat].tile;
  clear hand[seat];
end;

-- P6, P12
procedure stop_search();
begin
  for seat: Seat do
    if hand[seat].tile != NONE then put_back(seat); end;
    waiting[seat] := true;
  end;
  phase := tidying;
end;

function in_trough(seat: Seat; color: Color): Pearls;
var sum: Pearls;
begin
  sum := 0;
  for spot: Spot do
    if trough[seat][spot] != NONE then sum := sum + on_tile(trough[seat][spot], color); end;
  end;
  return sum;
end;

-- P7: how many pearls of the slot's top card the trough lacks.
function missing(seat: Seat; slot: Slot): Pearls;
var sum: Pearls;
begin
  sum := 0;
  for color: 1 .. COLORS do
    if on_card(pile[slot][0], color) > in_trough(seat, color) then
      sum := sum + on_card(pile[slot][0], color) - in_trough(seat, color);
    end;
  end;
  return sum;
end;

-- P7
function is_right(seat: Seat; slot: Slot): boolean;
begin
  return missing(seat, slot) <= in_trough(seat, JOKER);
end;

-- P12
function is_stalled(): boolean;
begin
  return forall spot: Spot do !has_pearls(heap[spot]) end
    & forall seat: Seat do !has_pearls(hand[seat].tile) end
    & forall seat: Seat do forall slot: Slot do !is_right(seat, slot) end end;
end;

ruleset player: Seat; spot: Spot do
  rule "dig (P4)"
    phase = searching & hand[player].tile = NONE & heap[spot] != NONE
  ==>
  begin
    hand[player].tile := heap[spot];
    hand[player].spot := spot;
    heap[spot] := NONE;
  end;
end;

ruleset player: Seat do
  rule "stow (P5, P12)"
    phase = searching & has_pearls(hand[player].tile)
  ==>
  begin
    put_on_first_gap(trough[player], hand[player].tile);
    clear hand[player];
    if is_stalled() then
      cover true "a stall";
      stop_search();
    end;
  end;

  rule "put_back (P5)"
    phase = searching & hand[player].tile != NONE
  ==>
  begin
    put_back(player);
  end;
end;


-- Claims ------------------------------------------------------------------------------------------

-- P6: whatever the trough holds.
function may_claim(): boolean;
begin
  return phase = searching;
end;

-- P8: the old stack goes under the pile, and the whole is the new stack.
procedure take_pile(seat: Seat; slot: Slot);
begin
  cover size(pile[slot]) > 1 "a pile won";
  while stack[seat][0] != NONE do move_top_under(stack[seat], pile[slot]); end;
  stack[seat] := pile[slot];
  clear pile[slot];
end;

-- P13
procedure end_game();
begin
  for seat: Seat do
    for depth: Depth do
      if stack[seat][depth] != NONE then
        score[seat] := score[seat] + points(stack[seat][depth]);
      end;
    end;
  end;
  for seat: Seat do
    won[seat] := forall other: Seat do score[seat] >= score[other] end;
  end;
  cover won[0] & won[1] "a tie";
  clear waiting;
  clear may_keep;
  phase := over;
end;

ruleset player: Seat; slot: Slot do
  rule "claim (P6, P7, P8, P9, P10, P11)"
    may_claim()
  ==>
  var correct: boolean;
  begin
    stop_search();
    correct := is_right(player, slot);
    for seat: Seat do
      may_keep[seat] := KEEP != KEEP_NONE & !(correct & seat = player);  -- P11
    end;

    if correct then
      cover missing(player, slot) > 0 "a joker";
      take_pile(player, slot);
      if size(draw_pile) > 0 then move_top_under(draw_pile, pile[slot]); else end_game(); end;  -- P10
    elsif PENALTY & size(stack[player]) > 0 then  -- P9
      cover true "a penalty";
      move_top_under(stack[player], pile[slot]);
    end;
  end;
end;


-- Between rounds ----------------------------------------------------------------------------------

-- P11
function may_name(seat: Seat; keep: Spot): boolean;
begin
  return KEEP = KEEP_ONE & may_keep[seat] & trough[seat][keep] != NONE;
end;

-- P11
procedure empty_trough(seat: Seat; keep: NO_INDEX .. TILES - 1);
var stowed: Tiles;
begin
  stowed := trough[seat];
  clear trough[seat];
  for i: Spot do
    if stowed[i] != NONE then
      if i = keep | (KEEP = KEEP_ALL & may_keep[seat]) then
        cover true "a kept tile";
        put_on_first_gap(trough[seat], stowed[i]);
      else
        put_on_first_gap(heap, stowed[i]);
      end;
    end;
  end;
end;

-- P3
procedure start_round();
begin
  for spot: Spot do
    if heap[spot] != NONE then loose[heap[spot]] := loose[heap[spot]] + 1; end;
  end;
  clear heap;
  phase := shuffling;
end;

ruleset player: Seat; keep: NO_INDEX .. TILES - 1 do
  rule "ready (P11)"
    phase = tidying & waiting[player] & (keep = NO_INDEX | may_name(player, keep))
  ==>
  begin
    empty_trough(player, keep);
    waiting[player] := false;
    may_keep[player] := false;
    if forall seat: Seat do !waiting[seat] end then start_round(); end;
  end;
end;


-- Properties --------------------------------------------------------------------------------------

function tiles_found(tile: TileKind): 0 .. 2 * TILES;
var sum: 0 .. 2 * TILES;
begin
  sum := loose[tile];
  for spot: Spot do
    if heap[spot] = tile then sum := sum + 1; end;
  end;
  for seat: Seat do
    if hand[seat].tile = tile then sum := sum + 1; end;
    for spot: Spot do
      if trough[seat][spot] = tile then sum := sum + 1; end;
    end;
  end;
  return sum;
end;

function cards_found(card: CardKind): 0 .. 2 * CARDS;
var sum: 0 .. 2 * CARDS;
begin
  sum := undealt[card];
  for depth: Depth do
    if draw_pile[depth] = card then sum := sum + 1; end;
    for slot: Slot do
      if pile[slot][depth] = card then sum := sum + 1; end;
    end;
    for seat: Seat do
      if stack[seat][depth] = card then sum := sum + 1; end;
    end;
  end;
  return sum;
end;

invariant "tiles are conserved (P1, P3, P5, P11)"
  forall tile: TileKind do tiles_found(tile) = tile_copies(tile) end;

invariant "cards are conserved (P2, P8, P9, P10)"
  forall card: CardKind do cards_found(card) = card_copies(card) end;

-- A hand has room for one tile by its type. A second dig would lose the first tile.
invariant "a hand holds one tile, only in the search, and its spot stays free (P4, P5, P6)"
  forall seat: Seat do
    hand[seat].tile != NONE ->
      phase = searching & heap[hand[seat].spot] = NONE
        & forall other: Seat do
            other = seat | hand[other].tile = NONE | hand[other].spot != hand[seat].spot
          end
  end;

invariant "a trough holds no mud (P5)"
  forall seat: Seat do forall spot: Spot do
    trough[seat][spot] = NONE | has_pearls(trough[seat][spot])
  end end;

invariant "the display is full until the end (P2, P10)"
  phase = dealing | phase = over | forall slot: Slot do pile[slot][0] != NONE end;

invariant "no claim is accepted between rounds (P6, P11)"
  may_claim() -> phase = searching & forall seat: Seat do !waiting[seat] end;

liveness "every state can still reach the end (P10, P12)"
  phase = over;
