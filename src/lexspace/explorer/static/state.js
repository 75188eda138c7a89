// The address holds the whole state, so every view can be bookmarked and Back works.

import { html } from "./dom.js";

const DEFAULTS = { word: "", other: "", at: "", k: "10", map: "", glosses: "yes" };

export const current = () => ({
  ...DEFAULTS,
  ...Object.fromEntries(new URLSearchParams(location.search)),
});

export function addressOf(changes) {
  const state = { ...current(), ...changes };
  const changed = Object.keys(DEFAULTS).filter((name) => state[name] !== DEFAULTS[name]);
  return `?${new URLSearchParams(changed.map((name) => [name, state[name]]))}`;
}

export const addressOfWord = (word) => addressOf({ word, other: "", at: "" });

/** Each step of the history keeps its scroll position, for when the user comes back to it. */
export const keepPlace = () => history.replaceState({ top: scrollY }, "");

export function go(address) {
  keepPlace();
  if (address !== location.search) history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
}

export const wordLink = (key, text = key, attributes = {}) =>
  html("a", { href: addressOfWord(key), dir: "auto", ...attributes }, text);

export async function ask(name, parameters = {}) {
  try {
    return await (await fetch(`api/${name}?${new URLSearchParams(parameters)}`)).json();
  } catch {
    return { problem: "No answer. Is lexspace explore still running? If it is, reload the page." };
  }
}
