// The library draws the table. A phone has no room for all of it at a finger's size, so the page
// can cut out the parts that carry an attribute such as data-spot, and put them on buttons.
import { $ } from "./dom.js";

const SVG = "http://www.w3.org/2000/svg";
const parse = (markup) => new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;

// Only what is in the page can be measured. The library has escaped all names.
export const load = (markup) => $("#picture").replaceChildren(parse(markup));
export const find = (kind, number) => $(`#picture [data-${kind}="${number}"]`);
export const cut = (kind, number, size) => framed(find(kind, number), size);
export const whole = () => $("#picture svg").cloneNode(true);
export const widest = (kind) =>
  Math.max(...Array.from($("#picture").querySelectorAll(`[data-${kind}]`), (part) => part.getBBox().width));

// A part that the server has cut from another picture.
export function cutFrom(markup) {
  const part = $("#picture svg").appendChild(parse(markup)), svg = framed(part);
  part.remove();
  return svg;
}

// The frame fits the part, or is a square of that size around it.
function framed(part, size) {
  const box = part.getBBox(), width = size ?? box.width, height = size ?? box.height;
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", [box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width, height]);
  svg.setAttribute("class", "cut");
  svg.append(part.cloneNode(true));
  return svg;
}
