// The cards, the heap and the troughs, drawn from the view.
import { button, h } from "./dom.js";
import { say } from "./words.js";

export const taps = say.pearlsTaps;

const own = (words, color) => (Object.hasOwn(words, color) ? words[color] : null);
const named = (colors) => colors.map((color) => own(say.colors, color) ?? color).join(", ");
const pearls = (colors, joker) => colors.map((color) =>
  h("i", { class: "pearl", "data-color": color }, color === joker ? "★" : own(say.initials, color) ?? [...color][0]));
const legal = (view, action, key, value) =>
  view.legal_actions.find((each) => each.action === action && each[key] === value);

export function board(table, story, secondsLeft) {
  const { view } = table, plays = view.viewer !== null && !view.result;
  return [
    h("div", { class: "cards" }, view.display.map((_, slot) => card(view, slot))),
    h("div", { class: "middle" }, heap(table), view.phase !== "search" && outcome(view, story, secondsLeft)),
    plays && controls(view),
    plays && trough(table),
    h("small", {}, say.progress(view.round, say.cards(view.draw_pile))),
  ];
}

function card(view, slot) {
  const face = view.display[slot];
  if (!face) return h("span", { class: "card empty" });
  const worth = say.points(face.points), bonus = view.beneath[slot] ? `+${say.cards(view.beneath[slot])}` : "";
  const label = `${say.claim} ${say.slot(slot)}: ${named(face.pearls)}; ${worth} ${bonus}`.trim();
  return button([legal(view, "claim", "slot", slot)], { class: "card", "aria-label": label, "data-place": `slot ${slot}` },
    h("small", {}, `${say.slot(slot)} · `, h("b", {}, worth)),
    h("span", { class: "row" }, pearls(face.pearls), bonus && h("small", {}, bonus)),
    h("span", { class: "claim" }, say.claim));
}

function heap({ view, variant, names }) {
  const spots = variant.tiles.reduce((sum, entry) => sum + (entry.count ?? 1), 0);
  const stow = legal(view, "stow"), putBack = legal(view, "put_back");
  return h("div", { class: "heap" }, Array.from({ length: spots }, (_, spot) => {
    const holder = view.hands.findIndex((hand) => hand?.spot === spot), place = { "data-place": `spot ${spot}` };
    if (holder >= 0) {
      const { tile } = view.hands[holder], mine = holder === view.viewer;
      const label = say.holds(names[holder], named(tile) || say.mud);
      return button([mine && (stow ?? putBack)], { ...place, class: mine ? "tile mine" : "tile", "aria-label": label },
        tile.length ? pearls(tile, variant.joker) : say.mud);
    }
    if (!view.heap.includes(spot)) return button([null], { class: "tile empty", "aria-label": say.emptySpot });
    // One tap puts mud back and digs on. It never gives up pearls or the turn: that dig is sent
    // alone, so that the server says what to do first.
    const dig = putBack ? { action: "dig", player: view.viewer, spot } : legal(view, "dig", "spot", spot);
    const sends = putBack && !stow && !variant.take_turns ? [putBack, dig] : [dig];
    return button(sends, { ...place, class: "tile mud", "aria-label": say.dig(spot) });
  }));
}

// It covers the heap, which is of no use between rounds. Each "ready" has added a line to the story.
function outcome(view, story, secondsLeft) {
  const ready = view.result ? 0 : view.players - view.waiting.length;
  return h("div", { class: "outcome" },
    h("p", {}, story.at(-1 - ready)?.join(" ")),
    secondsLeft !== null && h("p", { class: "countdown" }, say.countdown(secondsLeft)));
}

// Ready has a place of its own: a late tap on Stow must not give up the tile to keep.
function controls(view) {
  const control = (action, text) => button([action], { class: "go", "data-place": text }, text);
  return h("div", { class: "row" },
    control(legal(view, "stow"), say.stow),
    control(legal(view, "put_back"), say.putBack),
    control(legal(view, "ready", "keep", null), say.ready));
}

function trough({ view, variant }) {
  const tiles = view.troughs[view.viewer].map((tile, index) => button([legal(view, "ready", "keep", index)],
    { class: "tile", "aria-label": `${say.keep}: ${named(tile)}`, "data-place": "trough" }, pearls(tile, variant.joker)));
  return h("div", { class: `row trough ${tiles.length > 14 ? "full" : ""}` }, tiles.length ? tiles : say.yourTrough);
}

export function seat({ view, variant }, seat) {
  const headStart = variant.head_start?.[seat] ?? 0, inTrough = view.troughs[seat].flat();
  const known = seat === view.viewer ? view.own_stack.reduce((sum, card) => sum + card.points, headStart) : null;
  const points = view.result?.scores[seat] ?? known;
  return [
    h("span", { class: "score" }, say.cards(view.stack_sizes[seat]) + (points === null ? "" : `, ${say.points(points)}`)),
    h("span", { class: "row", role: "img", "aria-label": say.trough(named(inTrough)) }, pearls(inTrough, variant.joker)),
  ];
}
