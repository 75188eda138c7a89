// Draws the view that the address names, and turns clicks and keys into new addresses.

import { complete } from "./completion.js";
import { byId, html, joined, message, setClass } from "./dom.js";
import { paths, senses } from "./lexicon.js";
import { drawMap } from "./map.js";
import { columns, markSameWord, moveByKey } from "./neighbors.js";
import { bySense, sentence } from "./senses.js";
import { addressOf, addressOfWord, ask, current, go, keepPlace, wordLink } from "./state.js";

const about = await ask("about");
let latest = 0;
let shown = {}; // the state that the page shows
let sets = []; // and its answer from each vector set

function showWelcome() {
  byId("examples").replaceChildren(...about.examples.map((word) => wordLink(word)));
  const loaded = about.sets.map(({ name, size, dim }, number) =>
    html(
      "li",
      { class: setClass(number) },
      html("h3", {}, name),
      html("span", { class: "hint" }, `${size.toLocaleString()} words · ${dim} dimensions`),
    ),
  );
  byId("loaded").replaceChildren(...loaded);
  byId("word").focus();
}

function showHeadline({ word, at }, { suggestions, pieces }) {
  const first = sets.find((set) => set.key);
  const isKey = sets.some((set) => set.title === word);
  const title = first && !isKey ? first.title : word;
  byId("title").replaceChildren(...(pieces ? sentence(pieces, at) : [title]));
  byId("results").classList.toggle("text", Boolean(pieces));
  byId("neighbors-heading").textContent = pieces ? "Words that fit" : "Nearest words";
  document.title = `${title} · lexspace`;
  const lemmas = sets.filter((set) => set.note).map((set) => `“${set.title}” in ${set.name}`);
  const notes = [];
  if (first && first.title !== first.key) notes.push(`${first.key} `);
  if (lemmas.length) notes.push(`For “${word}”, showing ${lemmas.join(" and ")}.`);
  if (suggestions.length) {
    notes.push("Did you mean ", ...joined(suggestions.map((each) => wordLink(each)), ", "), "?");
  }
  byId("note").replaceChildren(...notes);
}

function showMap() {
  const mapped = sets.filter((set) => set.map?.length > 1);
  const chosen = mapped.find((set) => set.name === shown.map) ?? mapped[0];
  const choices = mapped.map(({ name }, number) => {
    const attributes = { href: addressOf({ map: name }), "aria-current": name === chosen.name };
    return html("a", { ...attributes, id: `map-${number}` }, name);
  });
  byId("map-sets").replaceChildren(...(about.sets.length > 1 ? choices : []));
  if (chosen) drawMap(byId("map"), chosen.map);
  else byId("map").replaceChildren(message("Nothing to map."));
}

/** Until the user picks a second word, a neighbour shows what the panel is for. */
async function askPaths({ word, other, glosses }, answer) {
  if (answer.pieces) return { other };
  const listed = answer.sets?.flatMap((set) => set.neighbors ?? []) ?? [];
  const stem = word.slice(0, 4).toLowerCase();
  const nearest = listed.find(({ id }) => !id.includes(stem)) ?? listed[0];
  const chosen = other || nearest?.key;
  const found = chosen ? await ask("paths", { word, other: chosen, glosses }) : {};
  return { ...found, other: other || (nearest?.name ?? "") };
}

/** A word has its senses grouped if it has several; a text, those of the word that was clicked. */
async function askSenses({ word, at }, { pieces }) {
  if (!about.senses || (pieces && !pieces.some((piece) => piece.position))) return null;
  if (pieces && !at) return {};
  const found = await ask("by-sense", { word, at: pieces ? at : "" });
  return pieces || found.problem || found.senses.length > 1 ? found : null;
}

async function show() {
  const [state, turn] = [current(), ++latest];
  const { word, k } = state;
  const moved = word !== shown.word;
  const place = history.state?.top;
  let answer, tree, linked, grouped;
  if (word) {
    const wanted = moved && about.lexicon && ask("senses", { word });
    [answer, tree] = await Promise.all([ask("neighbors", { word, k }), wanted]);
    [linked, grouped] = await Promise.all([askPaths(state, answer), askSenses(state, answer)]);
  }
  if (turn !== latest) return;
  if (answer?.problem) return warn(answer.problem);

  const [focused, relinked] = [document.activeElement, state.other !== shown.other];
  shown = state;
  byId("alert").hidden = true;
  byId("welcome").hidden = Boolean(word);
  byId("results").hidden = !word;
  if (moved && focused !== byId("word")) byId("word").value = "";
  if (!word) {
    document.title = "lexspace";
    return showWelcome();
  }
  sets = answer.sets;
  showHeadline(state, answer);
  byId("k").value = k;
  byId("glosses").checked = state.glosses !== "no";
  byId("other").value = linked.other;
  byId("neighbors").replaceChildren(...columns(sets));
  byId("paths").replaceChildren(...paths(linked, about.sets));
  if (tree) byId("senses").replaceChildren(...senses(tree));
  byId("by-sense-panel").hidden = !grouped;
  if (grouped) byId("by-sense").replaceChildren(bySense(grouped));
  showMap();
  if (moved || place != null) scrollTo(0, place ?? 0);
  else if (relinked) byId("paths-panel").scrollIntoView({ block: "nearest" });
  if (!focused.isConnected) restoreFocus(focused, moved);
}

/** After a redraw, keyboard users carry on from the same link, or else from the headword. */
function restoreFocus(old, moved) {
  const id = old.closest("[data-id]")?.dataset.id;
  const column = old.closest(".column")?.dataset.set;
  const rows = byId("neighbors").querySelectorAll(`[data-set="${column}"] li`);
  const same = byId(old.id) ?? [...rows].find((row) => row.dataset.id === id)?.firstChild;
  ((!moved && same) || byId("title")).focus({ preventScroll: true });
}

function warn(text) {
  byId("alert").textContent = text;
  byId("alert").hidden = false;
}

function followLink(event) {
  const address = event.target.closest("a")?.getAttribute("href");
  if (!address?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(address);
}

function onKey(event) {
  const inSearch = event.target === byId("word") && byId("word-options").hidden;
  if (event.key === "/" && event.target.type !== "text") {
    byId("word").focus();
    byId("word").select();
  } else if (event.key === "ArrowDown" && (inSearch || event.target === byId("title"))) {
    byId("neighbors").querySelector(".word")?.focus();
  } else return;
  event.preventDefault();
}

byId("legend").hidden = about.sets.length < 2;
byId("glosses-choice").hidden = !about.glosses;
byId("lexicon").textContent = about.lexicon ?? "";
byId("senses").append(message("Start the explorer with --lexicon to see senses and paths."));
complete(byId("word"), (word) => go(addressOfWord(word)));
complete(byId("other"), (other) => go(addressOf({ other })));
byId("k").addEventListener("change", ({ target }) => go(addressOf({ k: target.value })));
byId("glosses").addEventListener("change", ({ target }) =>
  go(addressOf({ glosses: target.checked ? "yes" : "no" })),
);
byId("neighbors").addEventListener("keydown", moveByKey);
addEventListener("click", followLink);
addEventListener("keydown", onKey);
document.body.addEventListener("mouseover", markSameWord);
document.body.addEventListener("focusin", markSameWord);
addEventListener("resize", () => shown.word && showMap());
addEventListener("popstate", show);
addEventListener("scrollend", keepPlace);
addEventListener("unhandledrejection", ({ reason }) => warn(`The page failed: ${reason}`));
history.scrollRestoration = "manual"; // the browser would scroll before the page is drawn
show();
