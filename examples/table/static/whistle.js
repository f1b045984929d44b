// The library's picture of the race, a button for each legal action, and the piglets' hops.
import { $, button, h } from "./dom.js";
import { find, whole } from "./picture.js";
import { told } from "./story.js";
import { say } from "./words.js";

export const taps = say.whistleTaps;

export function board({ view, text, story, names }) {
  const choices = view.legal_actions.map((action) => {
    const number = action.card ?? action.number, place = { "data-place": "choices" };
    if (!number) return button([action], { ...place, class: "go" }, action.action === "whistle" ? say.whistle : say.stop);
    const shown = view.revealed.includes(number) ? "shown" : "";
    return button([action], { ...place, class: `number ${shown}`, "aria-label": say[action.action](number) }, number);
  });
  // What came of a guess stays until the player's next move, however quick the others are.
  // Here it is the guess and the hop, and the story below has the rest.
  const mark = story.findLast(({ outcome, seat }) => outcome || seat === view.viewer);
  const latest = mark?.outcome ? mark : story.at(-1);
  return [
    h("div", { class: "middle", role: "img", "aria-label": text }, whole()),
    h("div", { class: "below" },
      h("div", { class: "latest" }, latest && told({ ...latest, sentences: latest.sentences.slice(0, 2) }, names)),
      h("div", { class: "row choices" }, choices)),
  ];
}

export const score = ({ view, variant }, seat) => say.apples(view.apples[seat], variant.apples_to_win);

const RING = { x: 300, y: 358 }; // Its middle, in the picture's units.

function placeOf(seat) {
  const box = find("piglet", seat), { e, f } = $("#picture svg").getScreenCTM().inverse().multiply(box.getScreenCTM());
  return { angle: Math.atan2(f - RING.y, e - RING.x), radius: Math.hypot(f - RING.y, e - RING.x) };
}

// Call this before the new picture is loaded, and what it returns after that is drawn.
export function animation({ events, variant }) {
  const hops = events.filter(({ event }) => event === "moved");
  if (!hops.length || matchMedia("(prefers-reduced-motion)").matches) return;
  const spaces = hops.reduce((sum, { start, end }) => sum + ((end - start + variant.track) % variant.track), 0);
  const seat = hops[0].player, from = placeOf(seat), lap = 2 * Math.PI;
  return () => {
    const to = placeOf(seat), short = to.angle - from.angle;
    const sweep = short + lap * Math.round(spaces / variant.track - short / lap);
    // One bounce for each space, so that a child can count along.
    const frames = Array.from({ length: 4 * spaces + 1 }, (_, frame) => {
      const share = frame / (4 * spaces), angle = from.angle + share * sweep;
      const radius = from.radius + share * (to.radius - from.radius);
      const x = radius * Math.cos(angle) - to.radius * Math.cos(to.angle);
      const y = radius * Math.sin(angle) - to.radius * Math.sin(to.angle) - [0, 18, 24, 18][frame % 4];
      return { translate: `${x}px ${y}px` };
    });
    $(`#board [data-piglet="${seat}"]`).animate(frames, Math.min(300 * spaces, 2500));
  };
}
