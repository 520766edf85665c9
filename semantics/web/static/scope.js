// The choice of what to read: the text on the page, the whole store, or one stored text.
// Typing in the text chooses it; nothing else but the user chooses.

import { byId, counted, keepDraft } from "./dom.js";
import { call } from "./server.js";

const POLL = 2000; // milliseconds
const [PAGE, STORE, ONE] = ["page", "store", "source:"];

const menu = byId("scope");
let known = "";
let box, onStoreChange;

export const readsPage = () => [PAGE, ""].includes(menu.value);

/** The fields of a request that say what to read. */
export function scope() {
  if (readsPage()) return { text: box.value };
  return menu.value === STORE ? {} : { source: menu.value.slice(ONE.length) };
}

export async function refreshStore() {
  const store = await call("GET", "api/sources");
  if (JSON.stringify(store) === known) return;
  known = JSON.stringify(store);
  const chosen = menu.value || sessionStorage.getItem(`${box.id} scope`) || PAGE;
  menu.replaceChildren(
    new Option("the text on this page", PAGE),
    new Option(`the store (${counted(store.sources.length, "text")})`, STORE),
    ...store.sources.map((name) => new Option(`only “${name}”`, ONE + name)),
  );
  menu.value = store.has_store ? chosen : PAGE;
  menu.value ||= STORE; // the chosen text is gone
  byId("choice").hidden = !store.has_store;
  onStoreChange(store);
}

/** `onStale` is called when what is being read has changed, so that its results can go. */
export function mountScope(textBox, sample, onStale, onListed = () => {}) {
  box = textBox;
  let hasStore = true;
  const choose = () => {
    sessionStorage.setItem(`${box.id} scope`, menu.value);
    onStale();
  };
  onStoreChange = (store) => {
    hasStore = store.has_store;
    onListed(store);
    if (!readsPage()) onStale();
  };
  menu.onchange = choose;
  keepDraft(box, sample);
  box.addEventListener("input", () => {
    menu.value = PAGE;
    choose();
  });
  const poll = () => hasStore && !document.hidden && refreshStore().catch(() => {}); // tried again soon
  setInterval(poll, POLL);
  return refreshStore();
}
