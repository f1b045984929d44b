// The library draws the race. This adds a button for each legal action.
import { button, h } from "./dom.js";
import { say } from "./words.js";

export const taps = say.whistleTaps;

export function board({ view, svg, text }, story) {
  const choices = view.legal_actions.map((action) => {
    const number = action.card ?? action.number, place = { "data-place": "choices" };
    if (!number) return button([action], { ...place, class: "go" }, action.action === "whistle" ? say.whistle : say.stop);
    const shown = view.revealed.includes(number) ? "shown" : "";
    return button([action], { ...place, class: `number ${shown}`, "aria-label": say[action.action](number) }, number);
  });
  return [
    h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: text }),
    !view.result && h("div", { class: "row choices" }, choices),
    h("p", { class: "latest" }, story.at(-1)?.join(" ")),
  ];
}

export function seat({ view, variant }, seat) {
  return h("span", { class: "score" }, say.apples(view.apples[seat], variant.apples_to_win));
}
