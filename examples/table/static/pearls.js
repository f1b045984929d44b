// The cards, the heap and the troughs, drawn from the view.
import { button, h } from "./dom.js";

const count = (n, thing) => `${n} ${thing}${n === 1 ? "" : "s"}`;
const say = (colors) => colors.join(", ") || "mud";
const pearls = (colors, joker) => colors.map((color) =>
  h("i", { class: "pearl", "data-color": color }, color === joker ? "★" : color[0].toUpperCase()));

export function status({ view, names, claim }) {
  if (view.phase === "search") {
    const task = view.viewer === null ? "The search is on." : "Dig for a card’s pearls, then tap the card.";
    return `Round ${view.round}. ${task}`;
  }
  const outcome = claim
    ? `${names[claim.player]} ${claim.correct ? "won a card" : "claimed wrongly"}.`
    : "The round is over.";
  if (view.legal_actions.length > 1) return `${outcome} Tap one of your tiles to keep it.`;
  if (view.legal_actions.length) return `${outcome} Ready for more?`;
  return `Waiting for ${view.waiting.map((seat) => names[seat]).join(" and ")}.`;
}

export function board({ view, variant, names }, secondsLeft) {
  const legal = (action, key, value) =>
    view.legal_actions.find((each) => each.action === action && each[key] === value);

  const cards = view.display.map((card, slot) => {
    if (!card) return h("span", { class: "card empty" });
    const more = view.beneath[slot] ? ` +${count(view.beneath[slot], "card")}` : "";
    const worth = count(card.points, more ? "pt" : "point") + more;
    return button([legal("claim", "slot", slot)],
      { class: "card", "aria-label": `claim slot ${slot}: ${say(card.pearls)}; ${worth}` },
      h("span", { class: "row" }, pearls(card.pearls)), h("small", {}, worth));
  });

  const spots = variant.tiles.reduce((sum, entry) => sum + (entry.count ?? 1), 0);
  const putBack = legal("put_back");
  const heap = Array.from({ length: spots }, (_, spot) => {
    const holder = view.hands.findIndex((hand) => hand?.spot === spot);
    if (holder >= 0) {
      const { tile } = view.hands[holder], mine = holder === view.viewer;
      return button([mine && (legal("stow") ?? putBack)],
        { class: mine ? "tile dug mine" : "tile dug", "aria-label": `${names[holder]} holds ${say(tile)}` },
        tile.length ? pearls(tile, variant.joker) : "mud");
    }
    if (!view.heap.includes(spot)) return button([null], { class: "tile empty", "aria-label": "empty spot" });
    // With a tile in the hand, one tap puts it back and digs the next.
    const sends = putBack ? [putBack, { action: "dig", player: view.viewer, spot }] : [legal("dig", "spot", spot)];
    return button(sends, { class: "tile mud", "aria-label": `dig spot ${spot}` });
  });

  const trough = view.troughs[view.viewer]?.map((tile, index) =>
    button([legal("ready", "keep", index)], { class: "tile", "aria-label": `keep ${say(tile)}` },
      pearls(tile, variant.joker)));
  // Ready has a place of its own: a late tap on Stow must not give up the tile to keep.
  const controls = [
    button([legal("stow")], { class: "go" }, "Stow"),
    button([putBack], { class: "go" }, "Put back"),
    button([legal("ready", "keep", null)], { class: "go" }, "Ready", view.phase === "tidy" && ` (${secondsLeft})`),
  ];
  return [
    h("div", { class: "cards" }, cards),
    h("div", { class: "heap" }, heap),
    ...(trough ? [h("div", { class: "row" }, controls), h("div", { class: "row trough" }, trough)] : []),
    h("small", {}, `${count(view.draw_pile, "card")} in the draw pile`),
  ];
}

export function seat({ view, variant }, seat) {
  const own = seat === view.viewer ? view.own_stack.reduce((sum, card) => sum + card.points, 0) : null;
  const points = view.result?.scores[seat] ?? own;
  const score = count(view.stack_sizes[seat], "card") + (points === null ? "" : `, ${count(points, "point")}`);
  return [
    h("span", { class: "score" }, score),
    h("span", { class: "row", role: "img", "aria-label": `trough: ${view.troughs[seat].flat().join(", ") || "empty"}` },
      pearls(view.troughs[seat].flat(), variant.joker)),
  ];
}
