// The Analyse view's state lives in the address's fragment, so a link shares it and Back restores it.

const DEFAULTS = { text: "", rules: "", lang: "auto", readings: "" };
const LAST = "analysis"; // where the state is kept for a return from another view

let isFinished = true; // whether the current entry's text is one to come Back to

export function stateOf(fragment) {
  const parameters = new URLSearchParams(fragment.slice(1));
  const fields = Object.entries(DEFAULTS).map(([name, usual]) => [name, parameters.get(name) ?? usual]);
  return { ...Object.fromEntries(fields), without: parameters.getAll("without") };
}

export function linkTo(state) {
  const parameters = new URLSearchParams({ text: state.text });
  for (const [name, usual] of Object.entries(DEFAULTS)) {
    if ((state[name] ?? usual) !== usual) parameters.set(name, state[name]);
  }
  for (const cue of state.without ?? []) parameters.append("without", cue);
  return `#${parameters}`;
}

export const savedState = (sample) =>
  stateOf(location.hash || sessionStorage.getItem(LAST) || linkTo(sample));

/** A new text starts an entry in the history; typing on, and other changes, amend it. */
export function save(state) {
  const isNewText = location.hash && state.text !== stateOf(location.hash).text;
  history[isNewText && isFinished ? "pushState" : "replaceState"](null, "", linkTo(state));
  if (isNewText) isFinished = false;
  sessionStorage.setItem(LAST, linkTo(state));
}

export function finishEntry() {
  isFinished = true;
}
