// The Ask view: a text or the store, a question, and answers with their evidence.

import { button, byId, counted, element, keepDraft, note, reporting } from "./dom.js";
import { marked, markInPage, markInStore } from "./evidence.js";
import { mountScope, readsPage, scope } from "./scope.js";
import { call, latestOnly } from "./server.js";
import { listSources, mountStore, SAMPLE } from "./store.js";

const LONGEST_TURN = 200; // characters

const nextSignal = latestOnly();
let lastTurn = []; // the question and answer on view, which the next may refer to
const guarded = (action) => reporting(byId("error"), action);

function clearAnswers() {
  lastTurn = [];
  byId("nearest").replaceChildren();
  byId("answers").replaceChildren();
  byId("status").textContent = byId("error").textContent = "";
  byId("stored").hidden = true;
  markInPage([]);
  return nextSignal();
}

async function mark(evidence, signal) {
  if (readsPage()) markInPage(evidence);
  else if (evidence.length) await markInStore(evidence, signal);
}

function quotation(evidence) {
  const show = guarded(async () => {
    await mark([evidence], nextSignal());
    (readsPage() ? byId("story").closest(".editor") : byId("stored")).scrollIntoView({ block: "nearest" });
  });
  const link = button(readsPage() ? "in the text" : `in “${evidence.source}”`, show, { className: "link" });
  return element("blockquote", {}, ...marked(evidence.sentence, [evidence], evidence.start), " ", link);
}

function answerView({ text, according_to, confidence, evidence, steps }) {
  const reasons = element("ul", {}, ...steps.map((step) => element("li", {}, step)));
  return element(
    "li",
    {},
    element("strong", {}, text),
    according_to ? `, according to ${according_to}` : "",
    note(` confidence ${confidence.toFixed(2)}`),
    ...evidence.map(quotation),
    element("details", { className: "help" }, element("summary", {}, "Steps"), reasons),
  );
}

async function ask() {
  const query = { question: byId("question").value, follows: lastTurn, ...scope() };
  const signal = clearAnswers();
  byId("status").textContent = "Asking…";
  const { answers, nearest } = await call("POST", "api/ask", query, signal).finally(() => {
    if (!signal.aborted) byId("status").textContent = "";
  });
  const where = readsPage() ? "the text on this page" : "the store";
  byId("status").textContent = answers.length
    ? `${counted(answers.length, "answer")} from ${where}.`
    : `No answer found in ${where}.`;
  byId("answers").replaceChildren(...answers.map(answerView));
  if (answers.length) lastTurn = [query.question, [...answers[0].text].slice(0, LONGEST_TURN).join("")];
  if (nearest) byId("nearest").append(note("The nearest sentence, which is not an answer:"), quotation(nearest));
  (byId("answers").firstChild ?? byId("nearest")).scrollIntoView({ block: "nearest" });
  await mark(answers[0]?.evidence ?? (nearest ? [nearest] : []), signal);
}

keepDraft(byId("question"), "Where is the book?");
byId("query").onsubmit = guarded(ask);
mountStore();
guarded(() => mountScope(byId("story"), SAMPLE, clearAnswers, listSources))();
markInPage([]);
