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

// Call this before the new picture is loaded, and what it returns after that is drawn.
export function animation({ events, variant }) {
  const hops = events.filter(({ event }) => event === "moved");
  if (!hops.length || matchMedia("(prefers-reduced-motion)").matches) return;
  const spaces = hops.reduce((sum, { start, end }) => sum + ((end - start + variant.track) % variant.track), 0);
  const seat = hops[0].player, before = find("piglet", seat).getCTM();
  // The way is an arc between the two places. Those say nothing of the ring if they nearly meet.
  const degrees = 360 * Math.min(spaces / variant.track, 0.75);
  const chord = (share) => Math.sin((share * degrees * Math.PI) / 360);
  return () => {
    const start = new DOMPoint().matrixTransform(find("piglet", seat).getCTM().inverse().multiply(before));
    // One bounce for each space, so that a child can count along.
    const frames = Array.from({ length: 4 * spaces + 1 }, (_, frame) => {
      const done = frame / (4 * spaces);
      const { x, y } = start.matrixTransform(new DOMMatrix().rotate((done * degrees) / 2).scale(chord(1 - done) / chord(1)));
      return { translate: `${x}px ${y - [0, 18, 24, 18][frame % 4]}px` };
    });
    $(`#board [data-piglet="${seat}"]`).animate(frames, Math.min(300 * spaces, 2500));
  };
}
