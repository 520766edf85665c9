// The look-up box: a word's senses, by the names that rules use.

import { byId, element, note, reporting } from "./dom.js";
import { call, latestOnly } from "./server.js";

function senseView({ sense, gloss, share, path }) {
  const summary = element(
    "summary",
    {},
    element("code", {}, sense),
    note(` ${Math.round(100 * share)}% of uses`),
    element("div", {}, gloss),
  );
  return element("details", {}, summary, element("code", { className: "help" }, path.join(" → ")));
}

function usageView({ roleset, verb_class, roles }) {
  const role = ({ role, restrictions }) =>
    element("li", {}, element("b", {}, role), ` ${restrictions.join("; ")}`);
  const name = element("code", {}, [roleset, verb_class].filter(Boolean).join(", "));
  const summary = element("summary", {}, "Frame ", name);
  return element("details", {}, summary, element("ul", {}, ...roles.map(role)));
}

export function mountLookup() {
  const nextSignal = latestOnly();
  byId("lookup").onsubmit = reporting(byId("lookup-error"), async () => {
    const word = byId("word").value.trim();
    const path = `api/lookup?${new URLSearchParams({ word })}`;
    const { senses, usages } = await call("GET", path, undefined, nextSignal());
    const parts = [...senses.map(senseView), ...usages.map(usageView)];
    byId("entry").replaceChildren(...parts);
    if (!parts.length) byId("entry").append(note(`“${word}” is not in the lexicon. A rule can add it.`));
    byId("lookup").scrollIntoView({ block: "nearest" });
  });
}
