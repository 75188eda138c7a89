// What the lexicon says: a word's senses and relations, and the paths to another word.

import { html, joined, message, meter, setClass } from "./dom.js";
import { ask, wordLink } from "./state.js";

const OPEN_SENSES = 2;

const plain = (name) => name.replace(/ \(reverse of .*\)$/, "").replaceAll("_", " ");

/** Links for a node's words. An ontology's term is reached by its ID, as names can tie. */
function names(node, most = Infinity) {
  const words = (node.words ?? [node.text]).slice(0, most);
  const byKey = !node.words || node.label === node.key;
  const links = words.map((word) => wordLink(byKey ? node.key : word, word, { title: node.gloss }));
  return joined(links, ", ");
}

const gloss = (node) => node.gloss && html("span", { class: "gloss", dir: "auto" }, node.gloss);

function hierarchy(parent) {
  const items = (parent.children ?? []).map((entry) =>
    html(
      "li",
      {},
      html("div", {}, names(entry), " ", entry.repeated ? gloss({ gloss: "above" }) : gloss(entry)),
      (entry.children || entry.more) && hierarchy(entry),
    ),
  );
  const more = parent.more && html("li", { class: "hint" }, `${parent.more.toLocaleString()} more`);
  return html("ul", { class: "hierarchy" }, items, more);
}

/** One relation in a line. Its name opens it in full: inherited hypernyms, all hyponyms. */
function relation(group, word, sense) {
  const distinct = new Map(group.children.map((entry) => [entry.words?.[0] ?? entry.key, entry]));
  const brief = [
    ...joined([...distinct.values()].map((entry) => names(entry, 1)), "\u00a0· ").flat(),
    html("span", { class: "hint" }, group.more && ` +${group.more.toLocaleString()}`),
  ];
  const content = html("dd", {}, brief);
  async function click({ currentTarget: button }) {
    const open = button.getAttribute("aria-expanded") === "false";
    button.setAttribute("aria-expanded", String(open));
    if (!open) return content.replaceChildren(...brief);
    const { tree, problem } = await ask("senses", { word, sense, relation: group.text });
    if (button.getAttribute("aria-expanded") === "false") return;
    if (problem) return content.replaceChildren(message(problem));
    const groups = sense ? tree.children[0].children : tree.children;
    content.replaceChildren(hierarchy(groups.find((each) => each.text === group.text)));
  }
  const attributes = { "aria-expanded": "false", title: group.text, click };
  const button = html("button", attributes, plain(group.text));
  return [html("dt", {}, button), content];
}

const relations = (groups, word, sense = "") =>
  html("dl", {}, groups.map((group) => relation(group, word, sense)));

function senseOf(node, position, word) {
  const [definition, ...examples] = (node.gloss ?? "").split('; "');
  const summary = html(
    "summary",
    {},
    html("span", { class: "sense-number" }, String(position + 1)),
    html("strong", { dir: "auto" }, (node.words ?? [node.key]).join(", ")),
    node.label && html("span", { class: "tag" }, node.label),
    gloss({ gloss: definition }),
  );
  const quoted = examples.length && html("p", { class: "examples" }, `"${examples.join('  "')}`);
  const others = (node.words ?? []).filter((each) => each.toLowerCase() !== word.toLowerCase());
  const list = relations(node.children ?? [], word, position + 1);
  if (others.length && node.words.length > 1) {
    list.prepend(html("dt", {}, "synonym"), html("dd", {}, names({ ...node, words: others })));
  }
  return html("details", { open: position < OPEN_SENSES && "" }, summary, quoted, list);
}

export function senses({ tree, problem, note }) {
  if (problem) return [message(problem)];
  const word = tree.key;
  const having = (role) => (tree.children ?? []).filter((child) => child.role === role);
  const parts = having("sense").map((node, position) => senseOf(node, position, word));
  if (tree.gloss) parts.unshift(html("p", {}, gloss(tree)));
  if (note) parts.unshift(message(note));
  if (having("relation").length) parts.push(relations(having("relation"), word));
  return parts.length ? parts : [message("The lexicon links this word to nothing.")];
}

function path(node, word, strongest) {
  const steps = node.children.map((step) =>
    html(
      "li",
      {},
      html("span", { class: "relation" }, plain(step.relation)),
      html("span", { class: "stop" }, names(step, 2), " ", gloss(step)),
    ),
  );
  const share = node.weight / strongest;
  const rank = share > 0.99 ? "strongest" : `${Number((100 * share).toPrecision(2))}% as strong`;
  const start = html(
    "li",
    {},
    html("span", { class: "relation" }),
    html("span", { class: "stop" }, html("strong", { dir: "auto" }, word)),
    html("span", { class: "hint" }, rank),
  );
  return html("ol", { class: "path" }, start, steps);
}

export function paths({ cosines, tree, problem }, sets) {
  const figures = (cosines ?? []).map((cosine, number) =>
    html(
      "li",
      { class: setClass(number) },
      html("span", { class: "word" }, sets[number].name),
      html("span", { class: "number" }, cosine?.toFixed(2) ?? "no vector"),
      meter(cosine ?? 0),
    ),
  );
  const found = tree?.children?.map((node) => path(node, tree.words[0], tree.children[0].weight ?? 0));
  const why = problem ?? tree?.text;
  const list = html("ul", { class: "cosines", "aria-label": "Cosines" }, figures);
  return [list, ...(found ?? (why ? [message(why)] : []))];
}
