// The page's state lives in the address's fragment, so a link shares it and Back restores it.

import { mount } from "./questions.js";

const TYPING_PAUSE = 300; // milliseconds
const FIELDS = { text: "", rules: "", lang: "auto", readings: "" }; // each with its default

const byId = (id) => document.getElementById(id);
const cueBoxes = () => [...byId("cues").querySelectorAll("input")];

function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

function readControls() {
  const state = Object.fromEntries(Object.keys(FIELDS).map((name) => [name, byId(name).value]));
  return { ...state, without: cueBoxes().filter((box) => !box.checked).map((box) => box.value) };
}

function writeControls(parameters) {
  for (const [name, usual] of Object.entries(FIELDS)) {
    byId(name).value = parameters.get(name) ?? usual;
    if (byId(name).selectedIndex < 0) byId(name).value = usual;
  }
  const without = parameters.getAll("without");
  for (const box of cueBoxes()) box.checked = !without.includes(box.value);
  if (without.length || byId("rules").value) byId("settings").open = true;
}

function linkTo(state) {
  const parameters = new URLSearchParams({ text: state.text });
  for (const [name, usual] of Object.entries(FIELDS)) {
    if ((state[name] ?? usual) !== usual) parameters.set(name, state[name]);
  }
  for (const cue of state.without ?? []) parameters.append("without", cue);
  return `#${parameters}`;
}

async function request(path, options) {
  const response = await fetch(path, options).catch(() => {
    throw new Error("The server does not answer. Is `semantics serve` still running?");
  });
  const body = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(body.detail ?? `The server failed (${response.status}).`);
  return body;
}

let pending = new AbortController();
let timer;

async function update() {
  clearTimeout(timer);
  pending.abort();
  const { signal } = (pending = new AbortController());
  const state = readControls();
  history.replaceState(null, "", linkTo(state));
  for (const link of byId("examples").querySelectorAll("a")) {
    link.ariaCurrent = link.hash === location.hash ? "true" : null;
  }
  byId("results").ariaBusy = "true";
  let view, failure = "";
  try {
    view = await request("api/view", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...state, readings: Number(state.readings) || null }),
      signal,
    });
  } catch (error) {
    failure = error.message;
  }
  if (signal.aborted) return; // a newer request has taken over
  showFailure(failure);
  if (view) show(view);
  byId("results").ariaBusy = "false";
}

function showFailure(message) {
  const inRules = /^rules\b/.test(message);
  byId("rules-error").textContent = inRules ? message.replace(/^rules, line/, "Line") : "";
  byId("rules").ariaInvalid = String(inRules);
  byId("error").textContent = inRules ? "Your rules have a fault, so nothing was updated." : message;
  byId("output").classList.toggle("stale", Boolean(message));
}

function show(view) {
  const results = byId("results");
  const closed = [...results.querySelectorAll("article > details:not([open])")];
  results.innerHTML = view.html; // the server builds it from elements, with all text escaped
  for (const { className } of closed) {
    for (const details of results.getElementsByClassName(className)) details.open = false;
  }
  const count = (selector) => results.querySelectorAll(selector).length;
  const isEmpty = !count("article");
  byId("status").classList.toggle("unseen", !isEmpty);
  byId("status").textContent = isEmpty
    ? "Type a sentence, or pick an example."
    : `Readings: ${count(".reading")} kept, ${count(".dropped")} dropped.`;
  showChanges(isEmpty ? null : view.changes);
}

function showChanges(changes) {
  byId("changes").hidden = !changes;
  if (!changes) return;
  const rows = changes.map(({ kind, before, after, rules }) =>
    element(
      "li",
      {},
      element("b", {}, kind),
      element(
        "div",
        {},
        before ? element("del", {}, before) : "",
        after ? element("ins", {}, after) : "",
        rules.length ? element("span", { className: "help" }, `by ${rules.join(", ")}`) : "",
      ),
    ),
  );
  const title = rows.length
    ? "What your cues and rules changed"
    : "Your cues and rules changed no role, sense or reading here";
  byId("changes").replaceChildren(element("h2", {}, title), element("ul", {}, ...rows));
}

function updateSoon() {
  clearTimeout(timer);
  byId("results").ariaBusy = "true";
  timer = setTimeout(update, TYPING_PAUSE);
}

async function copyLink() {
  const button = byId("share");
  update();
  try {
    await navigator.clipboard.writeText(location.href);
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = "Copy link"), 1500);
  } catch {
    prompt("Copy this link:", location.href); // there is no clipboard over plain HTTP
  }
}

function addRule(template) {
  const rules = byId("rules");
  rules.value = `${rules.value.trimEnd()}\n\n${template}`.trimStart();
  rules.focus();
  rules.scrollTop = rules.scrollHeight;
  update();
}

function buildControls({ languages, cues, limits }, { examples, templates }) {
  const names = new Intl.DisplayNames("en", { type: "language" });
  byId("lang").append(...languages.map((code) => new Option(names.of(code), code)));
  for (const cue of cues) {
    const box = element("input", { type: "checkbox", value: cue, checked: true, onchange: update });
    byId("cues").append(element("label", {}, box, cue));
  }
  for (const example of examples) {
    const properties = { href: linkTo(example), title: example.text };
    byId("examples").append(element("a", properties, example.title));
  }
  for (const [name, template] of Object.entries(templates)) {
    const properties = { type: "button", onclick: () => addRule(template) };
    byId("templates").append(element("button", properties, name));
  }
  byId("text").placeholder = `Up to ${limits.viewed_sentences} sentences`;
}

function listen() {
  byId("query").onsubmit = (event) => {
    event.preventDefault();
    update();
  };
  byId("text").onkeydown = (event) => {
    if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
    event.preventDefault();
    update();
  };
  byId("text").oninput = byId("rules").oninput = updateSoon;
  byId("lang").onchange = byId("readings").onchange = update;
  byId("share").onclick = copyLink;
  byId("skip").onclick = (event) => {
    event.preventDefault(); // the fragment holds the state
    byId("results").focus();
  };
}

async function start() {
  const [options, content] = await Promise.all(["api/options", "static/examples.json"].map((path) => request(path)));
  const followLink = () => {
    writeControls(new URLSearchParams((location.hash || linkTo(content.examples[0])).slice(1)));
    update();
  };
  byId("settings").open = matchMedia("(min-width: 56rem)").matches;
  buildControls(options, content);
  listen();
  addEventListener("hashchange", followLink);
  followLink();
  mount(byId("questions"));
}

start().catch((error) => showFailure(error.message));
