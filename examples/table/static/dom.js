import { remember } from "./storage.js";
import { catalogs, language, say } from "./words.js";

export const $ = (selector) => document.querySelector(selector);

// A new element. Strings go in as text, so that no player's name can become markup.
export function h(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value != null && value !== false) element.setAttribute(name, value);
  }
  element.append(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

// A button that sends the actions, and is disabled if one of them is missing.
// Buttons that take each other's place on the screen share a `data-place`.
export function button(actions, attributes, ...children) {
  const can = actions.every(Boolean);
  const sends = can && JSON.stringify(actions);
  return h("button", { ...attributes, disabled: !can, "data-sends": sends }, ...children);
}

// Change `parent` in place. New elements would swallow a tap during which somebody else moved.
export function update(parent, children) {
  while (parent.childNodes.length > children.length) parent.lastChild.remove();
  children.forEach((next, index) => {
    const old = parent.childNodes[index];
    if (!old) return parent.append(next);
    if (old.isEqualNode(next)) return;
    if (old.nodeName !== next.nodeName || !(next instanceof HTMLElement)) return old.replaceWith(next);
    for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) old.setAttribute(name, value);
    update(old, [...next.childNodes]);
  });
}

// A screen reader reads a text out each time that it is set, so set only a new one.
export const write = (selector, text) => update($(selector), text ? [new Text(text)] : []);

// Fill in the page's fixed words, and offer the other languages. A change loads the page again,
// with what `draft` returns as its `history.state`.
export function translate(draft = () => null) {
  document.documentElement.lang = language;
  for (const element of document.querySelectorAll("[data-say]")) element.append(say[element.dataset.say]);
  $("#language").append(...Object.entries(catalogs).map(([code, { name }]) =>
    new Option(name, code, false, code === language)));
  $("#language").ariaLabel = say.language;
  $("#language").onchange = ({ target }) => {
    remember("language", target.value);
    history.replaceState(draft(), "", `?language=${target.value}`);
    location.reload();
  };
}
