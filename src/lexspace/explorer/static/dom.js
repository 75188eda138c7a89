// Building the page. Words only ever become text nodes or attribute values, never markup.

export const byId = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  element.append(...children.flat(2).filter((child) => child));
  return element;
}

export const html = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const joined = (items, separator) =>
  items.flatMap((item, position) => (position ? [separator, item] : [item]));

export const message = (text) => html("p", { class: "message" }, text);

/** The class that gives an element the colour of a vector set. */
export const setClass = (number) => `set-${number % 6}`;

/** A thin bar, as long as a cosine is high. */
export function meter(cosine) {
  const bar = html("span", { class: "meter", "aria-hidden": "true" });
  bar.style.setProperty("--share", Math.max(cosine, 0));
  return bar;
}
