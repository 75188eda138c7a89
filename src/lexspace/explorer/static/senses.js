// Senses by their vectors: a sentence whose words can be clicked, and neighbours under each sense.

import { html, joined, message, meter } from "./dom.js";
import { addressOf, wordLink } from "./state.js";

export const sentence = (pieces, at) =>
  pieces.map(({ text, position, definition }) => {
    if (!position) return text;
    const chosen = String(position) === at && "true";
    const attributes = { id: `at-${position}`, title: definition, "aria-current": chosen };
    return html("a", { ...attributes, href: addressOf({ at: position }) }, text);
  });

function group({ sense, definition, confidence, neighbors }) {
  const share = confidence != null && [
    html("span", { class: "number" }, `${Math.round(100 * confidence)}%`),
    meter(confidence),
  ];
  return html(
    "li",
    {},
    html("p", { class: "sense-line" }, wordLink(sense, sense, { class: "word" }), share),
    html("p", { class: "hint", dir: "auto" }, definition),
    html("p", {}, joined(neighbors.map((key) => wordLink(key)), "\u00a0· ")),
  );
}

export function bySense({ senses, problem }) {
  if (problem) return message(problem);
  return senses ? html("ol", {}, senses.map(group)) : message("Click a word of the text above.");
}
