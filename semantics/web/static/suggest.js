// From examples to rules: the user states what should come out, and gets rules that make it so.

import { appendText, button, byId, element, keepDraft, note, reporting } from "./dom.js";
import { addRules } from "./rules.js";
import { call, latestOnly } from "./server.js";

const box = byId("suite");
const nextSignal = latestOnly();
let example = ""; // the sentence on view, as it is analysed now

export function offerExample(toml) {
  example = toml;
  byId("use-sentence").disabled = !toml;
}

const line = (...children) => element("p", { className: "help" }, ...children);

function failureView({ text, expected, found }) {
  return line(`“${text}” fails: expected `, element("code", {}, expected), ", found ", element("code", {}, found));
}

function suggestionView({ toml, fixes, breaks, needs, replaces }, index) {
  const quoted = (texts) => texts.map((text) => `“${text}”`).join(" ") || "nothing.";
  return element(
    "section",
    {},
    element("b", {}, `Suggestion ${index + 1}`),
    needs.length ? note(` together with ${needs.join(" and ")}`) : "",
    element("pre", {}, toml),
    line(`Fixes ${quoted(fixes)} Breaks ${quoted(breaks)}`),
    replaces.length ? line(`It takes the place of ${replaces.join(", ")}, so delete that first.`) : "",
    button("Add to your rules", () => addRules(toml)),
  );
}

/** `settings` gives the user's rules, cues and language. */
export function mountSuggest(settings) {
  const show = (...parts) => byId("suggestions").replaceChildren(...parts);
  keepDraft(box);
  byId("suggesting").open = Boolean(box.value);
  byId("use-sentence").onclick = () => {
    appendText(box, example);
    box.focus();
  };
  byId("suggest").onclick = reporting(byId("suggest-error"), async () => {
    const [signal, { rules, without, lang }] = [nextSignal(), settings()];
    show(line("Trying rules…"));
    const query = { examples: box.value, rules, without, lang };
    const { failures, suggestions } = await call("POST", "api/suggest", query, signal).finally(() => {
      if (!signal.aborted) show();
    });
    const none = failures.length ? "No rule was found that mends this." : "Every example passes.";
    const offers = suggestions.length ? suggestions.map(suggestionView) : [line(none)];
    show(...failures.map(failureView), ...offers);
    byId("suggestions").scrollIntoView({ block: "nearest" });
  });
}
