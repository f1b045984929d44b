-- The rules W1 to W12 of whistle, in Murphi.
--
-- check.py puts the variant and the set-up in front of this text (`--print` shows the whole):
--
--   TRACK, PIGLETS, APPLES_PER_BOX, APPLES_TO_WIN, GUESS_REVEALED, MAX_CARDS_PER_TURN (0 if null)
--   BOXES, feed_box(box)              how many `feed_boxes`, and their spaces in ascending order
--   HIGHEST_CARD, copies(number)      1 for a number in `cards`, else 0
--   PLAYERS, FIRST_PLAYER
--   STARTS_GIVEN, given_start(seat)   the option `starts`
--   SPARES_GIVEN, given_spare(k)      the option `spares`

const
  NO_CARD: 0;

type
  Space: 0 .. TRACK - 1;
  Box: 0 .. BOXES - 1;
  Piglet: 0 .. PIGLETS - 1;  -- seat s plays piglet s, and the rest are the spares
  Seat: 0 .. PLAYERS - 1;
  Number: 1 .. HIGHEST_CARD;

var
  phase: enum { laying, guessing, deciding, over };
  active: Seat;
  laid: NO_CARD .. HIGHEST_CARD;
  position: array [Piglet] of Space;
  apples: array [Seat] of 0 .. APPLES_TO_WIN;
  in_box: array [Box] of 0 .. APPLES_PER_BOX;
  face_up: array [Number] of boolean;
  won: array [Seat] of boolean;


-- The board ---------------------------------------------------------------------------------------

function left_of(seat: Seat): Seat;
begin
  return (seat + 1) % PLAYERS;
end;

-- W1
function is_racing_space(space: Space): boolean;
begin
  return forall box: Box do feed_box(box) != space end;
end;

-- W3: the spares are spread evenly over the racing spaces.
function default_spare(k: Piglet): Space;
var to_skip: 0 .. TRACK;
begin
  to_skip := (2 * k + 1) * (TRACK - BOXES) / (2 * (PIGLETS - PLAYERS));
  for space: Space do
    if is_racing_space(space) then
      if to_skip = 0 then return space; end;
      to_skip := to_skip - 1;
    end;
  end;
  error "the racing spaces ran out";
end;

startstate "set_up (W1, W2, W3, W4)"
begin
  for box: Box do in_box[box] := APPLES_PER_BOX; end;
  for piglet: Piglet do
    if piglet < PLAYERS then
      position[piglet] := STARTS_GIVEN ? given_start(piglet) : feed_box(piglet % BOXES);
    else
      position[piglet] :=
        SPARES_GIVEN ? given_spare(piglet - PLAYERS) : default_spare(piglet - PLAYERS);
    end;
  end;
  clear apples;
  clear face_up;
  clear won;
  laid := NO_CARD;
  active := FIRST_PLAYER;
  phase := laying;
end;


-- Moving ------------------------------------------------------------------------------------------

-- W10, W12: an empty box gives nothing, and a winner takes no more.
procedure feed(mover: Seat; box: Box);
begin
  if apples[mover] < APPLES_TO_WIN then
    cover in_box[box] = 0 "an empty box";
    if in_box[box] > 0 then
      in_box[box] := in_box[box] - 1;
      apples[mover] := apples[mover] + 1;
    end;
  end;
end;

-- W10: the piglet enters one space after another, so the box that it leaves does not feed it.
procedure hop(mover: Seat; length: Number);
begin
  for step := 1 to length do
    position[mover] := (position[mover] + 1) % TRACK;
    for box: Box do
      if feed_box(box) = position[mover] then feed(mover, box); end;
    end;
  end;
end;

-- W11
function is_crowded(piglet: Piglet): boolean;
begin
  return exists other: Piglet do other != piglet & position[other] = position[piglet] end
    & is_racing_space(position[piglet]);
end;

-- W11, W12: the piglet jumps until it has room, even if it has won on the way.
procedure move(mover: Seat; length: Number);
var jumps: 0 .. PIGLETS;
begin
  hop(mover, length);
  jumps := 0;
  while is_crowded(mover) = true do  -- murphi2c mistranslates a bare call here
    jumps := jumps + 1;
    assert jumps < PIGLETS "a jump chain ends (W11)";
    cover jumps > 1 "a jump chain";
    cover apples[mover] = APPLES_TO_WIN "a win in mid-move";
    hop(mover, length);
  end;
end;


-- A turn ------------------------------------------------------------------------------------------

-- W5
function in_hand(number: Number): boolean;
begin
  return copies(number) > 0 & !face_up[number];
end;

-- W6
function may_guess(number: Number): boolean;
begin
  return copies(number) > 0 & (GUESS_REVEALED | !face_up[number]);
end;

-- W8
function may_go_on(): boolean;
var shown: 0 .. HIGHEST_CARD;
begin
  shown := 0;
  for number: Number do
    if face_up[number] then shown := shown + 1; end;
  end;
  return exists number: Number do in_hand(number) end
    & (MAX_CARDS_PER_TURN = 0 | shown < MAX_CARDS_PER_TURN);
end;

-- W4, W5: the next seat starts with all the cards.
procedure pass_turn();
begin
  clear face_up;
  active := left_of(active);
  phase := laying;
end;

-- W12
procedure win(seat: Seat);
begin
  won[seat] := true;
  clear face_up;
  phase := over;
end;

ruleset player: Seat; card: Number do
  rule "lay (W5)"
    phase = laying & player = active & in_hand(card)
  ==>
  begin
    laid := card;
    phase := guessing;
  end;
end;

ruleset player: Seat; number: Number do
  rule "guess (W6, W7, W8, W9, W12)"
    phase = guessing & player = left_of(active) & may_guess(number)
  ==>
  var correct: boolean; mover: Seat;
  begin
    correct := number = laid;
    if correct then
      mover := player;  -- W9
    else
      mover := active;  -- W7
      face_up[laid] := true;
    end;
    move(mover, number);
    laid := NO_CARD;

    if apples[mover] = APPLES_TO_WIN then
      win(mover);
    elsif !correct & may_go_on() then
      phase := deciding;
    else
      pass_turn();
    end;
  end;
end;

ruleset player: Seat do
  rule "whistle (W8)"
    phase = deciding & player = active
  ==>
  begin
    phase := laying;
  end;

  rule "end_turn (W8)"
    phase = deciding & player = active
  ==>
  begin
    pass_turn();
  end;
end;


-- Properties --------------------------------------------------------------------------------------

function all_apples(): 0 .. BOXES * APPLES_PER_BOX + PLAYERS * APPLES_TO_WIN;
var sum: 0 .. BOXES * APPLES_PER_BOX + PLAYERS * APPLES_TO_WIN;
begin
  sum := 0;
  for box: Box do sum := sum + in_box[box]; end;
  for seat: Seat do sum := sum + apples[seat]; end;
  return sum;
end;

function winners(): 0 .. PLAYERS;
var sum: 0 .. PLAYERS;
begin
  sum := 0;
  for seat: Seat do
    if won[seat] then sum := sum + 1; end;
  end;
  return sum;
end;

invariant "apples are conserved (W1, W10)"
  all_apples() = BOXES * APPLES_PER_BOX;

invariant "a racing space holds one piglet (W3, W11)"
  forall one: Piglet do forall other: Piglet do
    one < other & position[one] = position[other] -> !is_racing_space(position[one])
  end end;

invariant "there is one winner, exactly when the game is over (W12)"
  winners() = (phase = over ? 1 : 0)
    & forall seat: Seat do won[seat] = (apples[seat] = APPLES_TO_WIN) end;

liveness "every state can still reach the end (W8, W12)"
  phase = over;
