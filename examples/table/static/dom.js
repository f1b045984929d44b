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
    if (old.nodeName !== next.nodeName || next instanceof Text) return old.replaceWith(next);
    for (const name of old.getAttributeNames()) if (!next.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of next.attributes) old.setAttribute(name, value);
    update(old, [...next.childNodes]);
  });
}
