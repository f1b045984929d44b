// The library draws the race. This adds a button for each legal action.
import { button, h } from "./dom.js";

export function status({ view, names }) {
  const guesser = (view.active + 1) % view.players;
  const [seat, yours, theirs] = {
    lay: [view.active, "Lay a card face down.", "is choosing a card."],
    guess: [guesser, `Which card did ${names[view.active]} lay?`, "is guessing."],
    decide: [view.active, "Risk another card, or stop here?", "may whistle and go on."],
  }[view.phase];
  return seat === view.viewer ? yours : `${names[seat]} ${theirs}`;
}

export function board({ view, svg, text }) {
  const choices = view.legal_actions.map((action) => {
    const number = action.card ?? action.number;
    if (!number) return button([action], { class: "go" }, action.action === "whistle" ? "Whistle" : "End turn");
    const shown = view.revealed.includes(number) ? "shown" : "";
    return button([action], { class: `number ${shown}`, "aria-label": `${action.action} ${number}` }, number);
  });
  return [
    h("img", { src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt: text }),
    h("div", { class: "row choices" }, choices),
  ];
}

export function seat({ view, variant }, seat) {
  return h("span", { class: "score" }, `${view.apples[seat]} of ${variant.apples_to_win} apples`);
}
