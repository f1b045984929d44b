// Where the pieces of pearls go on the screen, and which move each one makes.
import { button, h } from "./dom.js";
import { cut, cutFrom, widest } from "./picture.js";
import { told } from "./story.js";
import { say } from "./words.js";

export const taps = say.pearlsTaps;

// For screen readers.
const named = (colors) => colors.map((color) => (Object.hasOwn(say.colors, color) ? say.colors[color] : color)).join(", ");
const legal = (view, action, key, value) =>
  view.legal_actions.find((each) => each.action === action && each[key] === value);

export function board(table) {
  const { view } = table, plays = view.viewer !== null && !table.over;
  return [
    h("div", { class: "cards" }, view.display.map((_, slot) => card(view, slot))),
    h("div", { class: "middle" }, heap(table), view.phase !== "search" && outcome(table)),
    h("div", { class: "below" }, plays && [trough(view), controls(view)]),
  ];
}

function card(view, slot) {
  const face = view.display[slot], bonus = view.beneath[slot] ? `+${say.cards(view.beneath[slot])}` : "";
  const label = face ? `${say.claim(slot)}: ${named(face.pearls)}; ${say.points(face.points)} ${bonus}` : say.empty;
  return button([legal(view, "claim", "slot", slot)], { class: "card", "aria-label": label.trim(), "data-place": `slot ${slot}` },
    cut("slot", slot), h("small", {}, bonus));
}

function heap({ view, variant, names }) {
  const spots = variant.tiles.reduce((sum, entry) => sum + (entry.count ?? 1), 0);
  const stow = legal(view, "stow"), putBack = legal(view, "put_back"), size = widest("spot");
  return h("div", { class: "heap" }, Array.from({ length: spots }, (_, spot) => {
    const tile = (sends, label, kind = "") =>
      button(sends, { class: `tile ${kind}`, "aria-label": label, "data-place": `spot ${spot}` }, cut("spot", spot, size));
    const holder = view.hands.findIndex((hand) => hand?.spot === spot), mine = holder === view.viewer;
    if (holder >= 0) {
      const label = say.holds(names[holder], named(view.hands[holder].tile) || say.mud);
      return tile([mine && (stow ?? putBack)], label, mine ? "mine" : "");
    }
    if (!view.heap.includes(spot)) return tile([null], say.empty);
    // One tap puts mud back and digs on. It never gives up pearls or the turn: that dig is sent
    // alone, so that the server says what to do first.
    const dig = putBack ? { action: "dig", player: view.viewer, spot } : legal(view, "dig", "spot", spot);
    return tile(putBack && !stow && !variant.take_turns ? [putBack, dig] : [dig], say.dig(spot));
  }));
}

// It covers the heap, which is of no use between rounds.
function outcome({ view, names, story, secondsLeft, to_keep }) {
  const last = story.findLast((entry) => entry.outcome);
  const choices = to_keep.map(({ keep, svg }) => {
    const label = `${say.keep}: ${named(view.troughs[view.viewer][keep])}`;
    return button([legal(view, "ready", "keep", keep)], { class: "tile", "aria-label": label, "data-place": "keep" }, cutFrom(svg));
  });
  return h("div", { class: "outcome" },
    last && told(last, names),
    h("div", { class: "row keep" }, choices),
    secondsLeft !== null && h("p", { class: "countdown" }, say.countdown(secondsLeft)));
}

function trough(view) {
  const label = say.trough(named(view.troughs[view.viewer].flat()));
  return button([legal(view, "stow")], { class: "trough", "aria-label": label, "data-place": "stow" }, cut("trough", view.viewer));
}

// Ready has a place of its own: a late tap on Stow must not give up the tile to keep.
function controls(view) {
  const control = (action, text, place) => button([action], { class: "go", "data-place": place }, text);
  return h("div", { class: "row" },
    control(legal(view, "stow"), say.stow, "stow"),
    control(legal(view, "put_back"), say.putBack, "put back"),
    control(legal(view, "ready", "keep", null), say.ready, "ready"));
}

export function score({ view, variant, stopped }, seat) {
  const own = view.own_stack.reduce((sum, card) => sum + card.points, variant.head_start?.[seat] ?? 0);
  const points = (view.result ?? stopped?.result)?.scores[seat] ?? (seat === view.viewer ? own : null);
  return say.cards(view.stack_sizes[seat]) + (points === null ? "" : `, ${say.points(points)}`);
}

export const progress = ({ view }) => say.progress(view.round, view.draw_pile);

export const belongings = ({ view }, seat) =>
  h("span", { class: "trough", role: "img", "aria-label": say.trough(named(view.troughs[seat].flat())) }, cut("trough", seat));
