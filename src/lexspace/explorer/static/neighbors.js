// Each vector set's nearest words, side by side.

import { html, message, meter, setClass } from "./dom.js";
import { addressOf, wordLink } from "./state.js";

function row(entry) {
  const title = entry.name === entry.key ? entry.key : `${entry.name} (${entry.key})`;
  const purpose = `Link to ${entry.name}`;
  const link = { href: addressOf({ other: entry.key }), class: "link-to", tabindex: "-1" };
  return html(
    "li",
    { class: entry.only && "only", "data-id": entry.id },
    wordLink(entry.key, entry.name, { class: "word", title }),
    entry.only && html("span", { class: "unseen" }, "in this list only"),
    html("a", { ...link, title: purpose, "aria-label": purpose }, "link"),
    html("span", { class: "number" }, entry.cosine.toFixed(2)),
    meter(entry.cosine),
  );
}

function body(set) {
  if (set.neighbors?.length) return html("ol", {}, set.neighbors.map(row));
  if (!set.problem) return message("No neighbours: its vector is all zero, or the only one.");
  const choices = set.choices.map((key) => wordLink(key));
  return [message(set.problem), html("p", { class: "chips" }, choices)];
}

export const columns = (sets) =>
  sets.map((set, number) =>
    html(
      "section",
      { class: `column ${setClass(number)}`, "aria-label": set.name, "data-set": number },
      html("h3", { title: set.name }, set.name),
      body(set),
    ),
  );

/** Arrow keys move within and between the lists, and L links to the word in focus. */
export function moveByKey(event) {
  const item = event.target.closest("li");
  if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "l") item.querySelector(".link-to").click();
  const move = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };
  if (!move[event.key]) return;
  event.preventDefault();
  const [across, down] = move[event.key];
  const lists = [...event.currentTarget.querySelectorAll("ol")];
  const list = lists[lists.indexOf(item.parentNode) + across];
  const position = [...item.parentNode.children].indexOf(item) + down;
  list?.children[position]?.querySelector(".word").focus();
}

/** Light up a word wherever it appears: in the other lists and on the map. */
export function markSameWord(event) {
  const id = event.target.closest("[data-id]")?.dataset.id;
  for (const each of document.querySelectorAll("[data-id]")) {
    each.classList.toggle("same", each.dataset.id === id);
  }
}
