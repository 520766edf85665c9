// Evidence marked in the text that it comes from. The server counts offsets in code points.

import { byId, element } from "./dom.js";
import { storedText } from "./store.js";

const AROUND = 10_000; // characters of a stored text to show on each side of the evidence

/** The text from `start` to `end`, with each sentence of evidence and its key words marked. */
export function marked(text, evidence, offset = 0) {
  const points = [...text];
  const keyWords = evidence.flatMap(({ span, negation }) => (negation ? [span, negation] : [span]));
  const sentences = evidence.map(({ start, end }) => [start, end]);
  const inside = (place) => Math.min(Math.max(place - offset, 0), points.length);
  const cuts = new Set([0, points.length, ...[...keyWords, ...sentences].flat().map(inside)]);
  const ordered = [...cuts].sort((a, b) => a - b);
  return ordered.slice(1).map((end, index) => {
    const start = ordered[index];
    const covers = ([from, to]) => from <= start + offset && start + offset < to;
    const piece = points.slice(start, end).join("");
    if (keyWords.some(covers)) return element("mark", {}, piece);
    return sentences.some(covers) ? element("span", { className: "evidence" }, piece) : piece;
  });
}

function reveal(marks, scroller) {
  const first = marks.querySelector("mark, .evidence");
  if (first) scroller.scrollTop = first.offsetTop - scroller.clientHeight / 3;
}

/** The marks lie behind the text box, which they also give its height. */
export function markInPage(evidence) {
  byId("story-marks").replaceChildren(...marked(`${byId("story").value}\n`, evidence));
  reveal(byId("story-marks"), byId("story").closest(".editor"));
}

/** A stored text is shown apart, so that the user's own stays in its box. */
export async function markInStore(evidence, signal) {
  const [caption, marks] = byId("stored").children;
  const { source, start } = evidence[0];
  const first = Math.max(0, start - AROUND);
  const text = [...(await storedText(source))].slice(first, start + AROUND).join("");
  signal.throwIfAborted();
  caption.textContent = `In “${source}”`;
  marks.replaceChildren(...marked(text, evidence.filter((each) => each.source === source), first));
  byId("stored").hidden = false;
  reveal(marks, marks);
}
