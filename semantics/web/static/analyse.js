// The Analyse view: sentences, cues and rules.

import { finishEntry, linkTo, save, savedState } from "./address.js";
import { showChanges } from "./changes.js";
import { byId, copy, counted, element, putText, reporting } from "./dom.js";
import { mountLookup } from "./lookup.js";
import { mountResults, openedSentences, showResults } from "./results.js";
import { addTemplate, drawRules, mountRules, showIdleRules, showRuleFault } from "./rules.js";
import { call, latestOnly } from "./server.js";
import { mountSuggest, offerExample } from "./suggest.js";

const TYPING_PAUSE = 300; // milliseconds
const CUE_NAMES = {
  position: "Word order",
  case: "Prepositions and case",
  animacy: "Animacy",
  restrictions: "Selectional restrictions",
  lesk: "Overlap with definitions (Lesk)",
  learned: "The network’s choice of roles",
};

const cueBoxes = () => [...byId("cues").querySelectorAll("input")];
const nextSignal = latestOnly();
let timer;
let isRestoring = false;

function readControls() {
  const fields = ["text", "rules", "lang", "readings"].map((name) => [name, byId(name).value]);
  const without = cueBoxes().filter((box) => !box.checked).map((box) => box.value);
  return { ...Object.fromEntries(fields), without };
}

function restore(state) {
  isRestoring = true;
  if (state.without.length || state.rules) byId("settings").open = true;
  for (const name of ["text", "rules"]) {
    if (byId(name).value) putText(byId(name), state[name]);
    else byId(name).value = state[name];
  }
  for (const menu of [byId("lang"), byId("readings")]) {
    menu.value = state[menu.id];
    menu.selectedIndex = Math.max(menu.selectedIndex, 0);
  }
  for (const box of cueBoxes()) box.checked = !state.without.includes(box.value);
  drawRules();
  isRestoring = false;
  submit();
}

async function update() {
  clearTimeout(timer);
  const state = readControls();
  save(state);
  for (const link of byId("examples").querySelectorAll("a")) {
    link.ariaCurrent = link.title === state.text ? "true" : null;
  }
  const query = { ...state, readings: Number(state.readings) || null, opened: openedSentences() };
  byId("results").ariaBusy = "true";
  try {
    show(await call("POST", "api/view", query, nextSignal()));
    showFailure(null);
  } catch (failure) {
    if (failure.name === "AbortError") return; // a newer request has taken over
    showFailure(failure);
  }
  byId("results").ariaBusy = "false";
}

function updateSoon() {
  if (isRestoring) return;
  clearTimeout(timer);
  nextSignal();
  save(readControls());
  byId("results").ariaBusy = "true";
  timer = setTimeout(update, TYPING_PAUSE);
}

function submit() {
  const updating = update();
  finishEntry();
  return updating;
}

function showFailure(failure) {
  showRuleFault(failure?.line ? failure : null);
  const message = failure?.line ? "Your rules have a fault, so nothing was updated." : failure?.message;
  byId("error").textContent = message ?? "";
  byId("output").classList.toggle("stale", Boolean(failure));
}

function show({ html, changes, unfired, warnings, example }) {
  offerExample(example);
  const sentences = showResults(html);
  byId("status").classList.toggle("unseen", sentences === 1);
  byId("status").textContent = sentences
    ? `${counted(sentences, "sentence")}.${sentences > 1 ? " Open one to see its analysis." : ""}`
    : "Type a sentence, or pick an example.";
  showChanges(sentences ? changes : null);
  showIdleRules(unfired, warnings);
}

/** An example brings its sentence, and adds any rules that it needs to the user's own. */
function exampleLink(example) {
  const onclick = (event) => {
    event.preventDefault();
    finishEntry();
    putText(byId("text"), example.text);
    if (example.rules) addTemplate(example.rules);
    submit();
  };
  return element("a", { href: linkTo(example), title: example.text, onclick }, example.title);
}

function buildControls({ languages, cues, definitions }, { examples, templates }) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  byId("lang").append(...languages.map((code) => new Option(names.of(code), code)));
  for (const cue of cues) {
    const box = element("input", { type: "checkbox", value: cue, checked: true, onchange: update });
    byId("cues").append(element("label", {}, box, CUE_NAMES[cue] ?? cue));
  }
  byId("examples").append(...examples.map(exampleLink));
  byId("no-definitions").hidden = definitions;
  byId("settings").open = matchMedia("(min-width: 56rem)").matches;
  mountRules(templates);
}

function listen() {
  byId("query").onsubmit = async (event) => {
    event.preventDefault();
    await submit();
    const isBelow = byId("output").getBoundingClientRect().top > 0.7 * innerHeight; // as on a phone
    if (isBelow) byId("output").scrollIntoView();
  };
  byId("text").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    byId("query").requestSubmit();
  };
  byId("text").onblur = byId("text").onpaste = finishEntry;
  byId("text").oninput = byId("rules").oninput = updateSoon;
  byId("lang").onchange = byId("readings").onchange = update;
  byId("share").onclick = () => copy(location.href, byId("share"));
}

reporting(byId("error"), async () => {
  const paths = ["api/options", "static/examples.json"];
  const [options, content] = await Promise.all(paths.map((path) => call("GET", path)));
  buildControls(options, content);
  mountResults(update, options.limits.viewed_sentences);
  mountLookup();
  mountSuggest(readControls);
  listen();
  const followAddress = () => restore(savedState(content.examples[0]));
  addEventListener("popstate", followAddress);
  followAddress();
})();
