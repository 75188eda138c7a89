// A text box that completes words: the ARIA combobox pattern.

import { html } from "./dom.js";
import { ask } from "./state.js";

export function complete(input, choose) {
  const list = html("ul", { id: `${input.id}-options`, role: "listbox", hidden: "" });
  let words = [];
  let active = -1;
  let latest = 0;

  function show(shown, position = -1) {
    [words, active] = [shown, position];
    list.replaceChildren(...words.map(option));
    list.hidden = !words.length;
    input.setAttribute("aria-expanded", String(!list.hidden));
    input.setAttribute("aria-activedescendant", active < 0 ? "" : `${list.id}-${active}`);
  }

  function option(word, position) {
    const mousedown = (event) => {
      event.preventDefault();
      finish(word);
    };
    const selected = String(position === active);
    const attributes = { id: `${list.id}-${position}`, role: "option", "aria-selected": selected };
    return html("li", { ...attributes, dir: "auto", mousedown }, word);
  }

  function close() {
    latest += 1; // an answer that is still on its way must not reopen the list
    show([]);
  }

  function finish(word) {
    close();
    input.value = word;
    choose(word);
  }

  input.addEventListener("input", async () => {
    const [turn, word] = [++latest, input.value.trimStart()];
    active = -1;
    const found = word ? await ask("complete", { word }) : [];
    if (turn === latest) show(Array.isArray(found) ? found : []);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") close();
    if (!step || !words.length || event.isComposing) return;
    event.preventDefault();
    const places = words.length + 1; // the last place is the text as typed
    show(words, ((active + 1 + step + places) % places) - 1);
  });
  input.addEventListener("blur", close);
  input.form.addEventListener("submit", (event) => {
    event.preventDefault();
    finish(words[active] ?? input.value.trim());
  });

  const attributes = {
    role: "combobox",
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  };
  for (const [name, value] of Object.entries(attributes)) input.setAttribute(name, value);
  input.form.append(list);
  show([]);
}
