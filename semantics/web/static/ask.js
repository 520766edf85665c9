// The Ask view: a text or the store, a question, and answers with their evidence.

import { button, byId, counted, element, keepDraft, note, reporting } from "./dom.js";
import { marked, markInPage, markInStore } from "./evidence.js";
import { mountScope, readsPage, scope } from "./scope.js";
import { call, latestOnly } from "./server.js";
import { listSources, mountStore, SAMPLE } from "./store.js";

const nextSignal = latestOnly();
const guarded = (action) => reporting(byId("error"), action);

function clearAnswers() {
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

function answerView({ text, confidence, evidence, steps }) {
  const reasons = element("ul", {}, ...steps.map((step) => element("li", {}, step)));
  return element(
    "li",
    {},
    element("strong", {}, text),
    note(` confidence ${confidence.toFixed(2)}`),
    ...evidence.map(quotation),
    element("details", { className: "help" }, element("summary", {}, "Steps"), reasons),
  );
}

async function ask() {
  const signal = clearAnswers();
  const query = { question: byId("question").value, ...scope() };
  byId("status").textContent = "Asking…";
  const { answers } = await call("POST", "api/ask", query, signal).finally(() => {
    if (!signal.aborted) byId("status").textContent = "";
  });
  const where = readsPage() ? "the text on this page" : "the store";
  byId("status").textContent = answers.length
    ? `${counted(answers.length, "answer")} from ${where}.`
    : `No answer found in ${where}.`;
  byId("answers").replaceChildren(...answers.map(answerView));
  (byId("answers").firstChild ?? byId("status")).scrollIntoView({ block: "nearest" });
  await mark(answers[0]?.evidence ?? [], signal);
}

keepDraft(byId("question"), "Where is the book?");
byId("query").onsubmit = guarded(ask);
mountStore();
guarded(() => mountScope(byId("story"), SAMPLE, clearAnswers, listSources))();
markInPage([]);
