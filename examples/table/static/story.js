// The library's sentences, with the claimed card, and a word on who moved if not the player.
import { h } from "./dom.js";
import { cutFrom } from "./picture.js";
import { say } from "./words.js";

export function aside({ by, seat, lost_tile }, names) {
  if (by === "clock") return (lost_tile ? say.timeCostTile : say.timeRanOut)(names[seat]);
  return by === "bot" ? say.botPlayed(names[seat]) : "";
}

export function told(entry, names) {
  entry.picture ??= entry.card && cutFrom(entry.card);
  return h("div", { class: "told" },
    entry.picture?.cloneNode(true),
    h("p", {}, [aside(entry, names), ...entry.sentences].join(" ").trim()));
}
