// What the user's cues and rules changed, under the sentence that each change is in.

import { button, byId, counted, element, note } from "./dom.js";
import { showSentence } from "./results.js";

function row({ kind, before, after, rules }) {
  const sides = element(
    "div",
    {},
    before ? element("del", {}, before) : "",
    after ? element("ins", {}, after) : "",
    rules.length ? note(`by ${rules.join(", ")}`) : "",
  );
  return element("li", {}, element("b", {}, kind), sides);
}

function group([number, changes]) {
  const title = `Sentence ${number + 1}: ${changes[0].text}`;
  const heading = button(title, () => showSentence(number), { className: "link" });
  return element("section", {}, heading, element("ul", {}, ...changes.map(row)));
}

export function showChanges(changes) {
  const [summary, list] = byId("changes").children;
  byId("changes").hidden = !changes;
  if (!changes) return;
  summary.textContent = changes.length
    ? `Your cues and rules made ${counted(changes.length, "change")}`
    : "Your cues and rules changed no role, sense or reading here";
  list.replaceChildren(...[...Map.groupBy(changes, (change) => change.sentence)].map(group));
}
