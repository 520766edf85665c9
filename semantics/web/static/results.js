// The analysis. It is drawn afresh after each change, and keeps what the user opened and zoomed.

import { button, byId, element } from "./dom.js";

const ZOOM_STEP = 1.4;

const results = byId("results");
const isOpen = new Map(); // by key, the details that the user opened or closed
const widths = new Map(); // by key, the trees that the user zoomed, in pixels
let opened = []; // the sentences of a list that are open, the latest last
let update, mostOpened;

/** What a part is, in terms that outlast a change of rules: its key, under those around it. */
function keyOf(part) {
  const outer = part.parentElement.closest("[data-key]");
  return `${outer ? keyOf(outer) : ""}/${part.dataset.key}`;
}

export const openedSentences = () => opened;

/** Returns the number of sentences. */
export function showResults(html) {
  const focused = results.contains(document.activeElement) && document.activeElement.closest("details");
  const focusedKey = focused && keyOf(focused);
  results.innerHTML = html; // the server builds it from elements, with all text escaped
  for (const details of results.querySelectorAll("details")) {
    const key = keyOf(details);
    if (!details.matches(".sentence")) details.open = isOpen.get(key) ?? details.open;
    if (key === focusedKey) details.firstElementChild.focus({ preventScroll: true });
  }
  results.querySelectorAll("figure").forEach(addZoom);
  return results.children.length;
}

export function showSentence(number) {
  const sentence = results.children[number];
  if (sentence.matches(".sentence:not([open])")) sentence.firstElementChild.click();
  sentence.scrollIntoView();
}

function addZoom(figure) {
  const [tree, key] = [figure.querySelector("svg"), keyOf(figure)];
  const resize = (width) => {
    widths.set(key, width);
    Object.assign(tree.style, { width: width ? `${width}px` : "", maxWidth: width ? "none" : "" });
  };
  const zoom = (factor) => () => resize(tree.getBoundingClientRect().width * factor);
  resize(widths.get(key));
  const buttons = [
    button("+", zoom(ZOOM_STEP), { ariaLabel: "Zoom in" }),
    button("−", zoom(1 / ZOOM_STEP), { ariaLabel: "Zoom out" }),
    button("Fit", () => resize(null)),
  ];
  figure.prepend(element("div", { className: "chips zoom" }, ...buttons));
}

/** A click comes before the details open, and the keyboard makes one too. */
function remember(event) {
  const details = event.target.closest("summary")?.parentElement;
  if (!details) return;
  if (!details.matches(".sentence")) {
    isOpen.set(keyOf(details), !details.open);
    return;
  }
  const number = Number(details.dataset.key);
  opened = opened.filter((other) => other !== number);
  if (!details.open) opened = [...opened, number].slice(-mostOpened);
  if (!details.querySelector("article") || results.ariaBusy === "true") update();
}

export function mountResults(updateView, limit) {
  [update, mostOpened] = [updateView, limit];
  results.addEventListener("click", remember);
}
