// The rules box: line numbers, the faulty line, rules that never fired, and the Add buttons.

import { appendText, button, byId, element } from "./dom.js";
import { asSentence } from "./server.js";

const box = byId("rules");
const lines = byId("rule-lines"); // lies behind the box, and wraps as its text does

export function drawRules() {
  lines.replaceChildren(...box.value.split("\n").map((line) => element("div", {}, line || " ")));
}

export function showRuleFault(fault) {
  byId("rules-error").textContent = fault?.message ?? "";
  box.ariaInvalid = String(Boolean(fault));
  drawRules();
  if (!fault) return;
  showIdleRules([], []);
  const line = lines.children[Math.min(fault.line, lines.children.length) - 1];
  line.className = "faulty";
  if (document.activeElement !== box) box.closest(".editor").scrollTop = line.offsetTop - 40;
}

export function showIdleRules(unfired, warnings) {
  const idle = ({ name, line }) =>
    element("li", {}, `Line ${line}: `, element("code", {}, name), " never fired in this text.");
  const doubtful = ({ detail }) => element("li", { className: "warning" }, asSentence(detail));
  const untried = element("li", {}, "There are too many rules and sentences to tell which never fired.");
  byId("unfired").replaceChildren(...warnings.map(doubtful), ...(unfired?.map(idle) ?? [untried]));
}

export function addRules(rules) {
  byId("settings").open = true;
  appendText(box, rules);
  box.closest(".editor").scrollTop = lines.scrollHeight;
}

/** If the box has an edited copy of the template, this one gets a name of its own. */
export function addTemplate(template) {
  const unused = (name) => {
    let other = name;
    for (let number = 2; box.value.includes(other); number++) other = name + number;
    return other;
  };
  const isThere = box.value.includes(template.trim());
  addRules(isThere ? template : template.replace(/(?<=^name = "|^\[words\.)[\w-]+/gm, unused));
}

export function mountRules(templates) {
  box.addEventListener("input", drawRules);
  for (const [name, template] of Object.entries(templates)) {
    const add = () => {
      addTemplate(template);
      box.focus();
    };
    byId("templates").append(button(name, add));
  }
}
