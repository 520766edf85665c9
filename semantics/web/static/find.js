// The Find view: a pattern, a text or the store, and a table of matches.

import { button, byId, counted, element, keepDraft, note, putText, reporting } from "./dom.js";
import { mountScope, readsPage, scope } from "./scope.js";
import { call, latestOnly } from "./server.js";

const SHOWN = 500; // rows; the download has them all
const SAMPLE =
  "Norwell Corp said it bought Zenco Inc for $43 million on 3 March 2019. " +
  "Finch Corp sold its steel unit to Harper Group for $5 million. " +
  "Harper Group denied buying Tolen Inc.";
const PATTERNS = {
  "who bought what": "buy|acquire(agent=?buyer, theme=?goods, asset?=?price)",
  "who said what": "say|deny(agent=?speaker, *=?claim)",
  "sums of money": "*(*=?sum:money)",
  "what is not stated as fact": "*(agent?=?who) [not asserted]",
};

const nextSignal = latestOnly();
const guarded = (action) => reporting(byId("error"), action);
const row = (kind, cells) => element("tr", {}, ...cells.map((cell) => element(kind, {}, ...[cell].flat())));

function clearMatches() {
  byId("rows").hidden = byId("download").hidden = true;
  byId("status").textContent = "Press Find to list the matches.";
  return nextSignal();
}

function matchRow({ fillers, predicate, stance, negated, according_to, sentence, source }) {
  const value = ({ value, unit }) => (value === null ? "" : note(` ${value} ${unit ?? ""}`));
  const names = Object.values(fillers).map((filler) => (filler ? [filler.name, value(filler)] : ""));
  const status = [stance, negated ? ", negated" : "", according_to ? note(` (${according_to})`) : ""];
  return row("td", [...names, predicate, status, [sentence, source ? note(` ${source}`) : ""]]);
}

async function download(query) {
  const csv = await call("POST", "api/find", { ...query, format: "csv" });
  const file = new Blob(["\ufeff", csv], { type: "text/csv" }); // the mark tells Excel it is UTF-8
  const href = URL.createObjectURL(file);
  element("a", { href, download: "matches.csv" }).click();
  URL.revokeObjectURL(href);
}

async function find() {
  const signal = clearMatches();
  const query = { pattern: byId("pattern").value, ...scope() };
  history.replaceState(null, "", `#${new URLSearchParams({ pattern: query.pattern })}`);
  byId("status").textContent = "Searching…";
  const { variables, matches } = await call("POST", "api/find", query, signal).catch((failure) => {
    if (!signal.aborted) byId("status").textContent = "";
    if (failure.position !== undefined) pointAt(failure.position);
    throw failure;
  });
  const count = counted(matches.length, "row");
  const shown = matches.length > SHOWN ? ` The first ${SHOWN} are shown.` : "";
  byId("status").textContent = `${count} from ${readsPage() ? "the text on this page" : "the store"}.${shown}`;
  byId("rows").firstElementChild.replaceChildren(
    element("thead", {}, row("th", [...variables, "predicate", "stance", "sentence"])),
    element("tbody", {}, ...matches.slice(0, SHOWN).map(matchRow)),
  );
  byId("rows").hidden = byId("download").hidden = !matches.length;
  byId("download").onclick = guarded(() => download(query));
  byId("status").scrollIntoView({ block: "nearest" });
}

function pointAt(position) {
  byId("pattern").focus();
  byId("pattern").setSelectionRange(position, position + 1);
}

for (const [title, pattern] of Object.entries(PATTERNS)) {
  const tryIt = () => {
    putText(byId("pattern"), pattern);
    byId("query").requestSubmit();
  };
  byId("patterns").append(button(title, tryIt));
}
const linked = new URLSearchParams(location.hash.slice(1)).get("pattern");
keepDraft(byId("pattern"), Object.values(PATTERNS)[0]);
if (linked) byId("pattern").value = linked;
byId("pattern").addEventListener("input", () => history.replaceState(null, "", location.pathname));
byId("query").onsubmit = guarded(find);
clearMatches();
guarded(() => mountScope(byId("corpus"), SAMPLE, clearMatches))();
