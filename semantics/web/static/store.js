// The shared store: adding, opening and forgetting texts.

import { button, byId, element, keepDraft, reporting } from "./dom.js";
import { refreshStore } from "./scope.js";
import { call } from "./server.js";

export const SAMPLE =
  "Mary gave John a book. He carried it to the study and put it on the shelf. " +
  "Mary did not read the book.";
const OUTCOMES = { added: "Added as", replaced: "Replaced", unchanged: "Already stored as" };

const [story, name, add, status] = ["story", "name", "add", "store-status"].map(byId);
const guarded = (action) => reporting(byId("store-error"), action);
const named = (source) => new URLSearchParams({ name: source });
let saved = {}; // the text that was last added or opened, and its name in the store

export const storedText = async (source) => (await call("GET", `api/text?${named(source)}`)).text;

function type(box, text) {
  box.value = text;
  box.dispatchEvent(new Event("input"));
}

async function tell(text, source) {
  try {
    return await call("POST", "api/tell", { text, source });
  } catch (failure) {
    if (failure.status !== 409) throw failure;
  }
  if (!confirm(`The store has another text named “${source}”. Replace it?`)) return null;
  return call("POST", "api/tell", { text, source, replace: true });
}

async function addText() {
  const [text, source] = [story.value, name.value.trim() || null];
  if (add.ariaDisabled === "true" || (!source && text === saved.text)) {
    status.textContent ||= `${OUTCOMES.unchanged} “${saved.source}”.`;
    return;
  }
  add.ariaDisabled = "true";
  status.textContent = "Adding…";
  let told;
  try {
    told = await tell(text, source);
  } finally {
    add.ariaDisabled = null;
    status.textContent = told ? `${OUTCOMES[told.status]} “${told.source}”.` : "Nothing was stored.";
  }
  if (!told) return;
  saved = { text, source: told.source };
  if (name.value.trim() === source) type(name, "");
  await refreshStore();
}

async function open(source) {
  const text = await storedText(source);
  const isSafe = [text, saved.text, SAMPLE].includes(story.value) || !story.value.trim();
  if (!isSafe && !confirm(`Open “${source}” in place of your text, which is not stored?`)) return;
  type(story, text);
  type(name, source);
  saved = { text: story.value, source };
  status.textContent = `Editing “${source}”. Add it to the store to keep your changes.`;
  story.focus();
}

async function forget(source) {
  if (!confirm(`Remove “${source}” from the store?`)) return;
  await call("DELETE", `api/sources?${named(source)}`);
  status.textContent = `Removed “${source}”.`;
  await refreshStore();
}

export function listSources({ has_store, sources }) {
  const item = (source) =>
    element(
      "li",
      {},
      element("span", {}, source),
      button("Open", guarded(() => open(source)), { ariaLabel: `Open ${source}` }),
      button("Forget", guarded(() => forget(source)), { ariaLabel: `Forget ${source}` }),
    );
  if (!sources.includes(saved.source)) saved = {};
  byId("store").hidden = !has_store;
  byId("sources").replaceChildren(...sources.map(item));
}

export function mountStore() {
  keepDraft(name);
  byId("adding").onsubmit = guarded(addText);
}
