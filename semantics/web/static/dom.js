// Small helpers for the document.

export const byId = (id) => document.getElementById(id);

export const counted = (count, noun) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** Strings among the children become text, never markup. */
export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

export const button = (text, onclick, properties) =>
  element("button", { type: "button", onclick, ...properties }, text);

export const note = (text) => element("span", { className: "help" }, text);

/** Put text in a box from `start` on, in such a way that Undo takes it back. */
export function putText(box, text, start = 0) {
  const wanted = box.value.slice(0, start) + text;
  if (box.value === wanted) return;
  const focused = document.activeElement;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, box.value.length);
  if (document.activeElement === box) document.execCommand(text ? "insertText" : "delete", false, text);
  if (box.value !== wanted) {
    box.value = wanted; // it is hidden, so it cannot be typed in
    box.dispatchEvent(new Event("input"));
  }
  focused?.focus({ preventScroll: true });
}

/** Add a block after a blank line, unless the box has it already. */
export function appendText(box, block) {
  const end = box.value.trimEnd().length;
  if (!box.value.includes(block.trim())) putText(box, end ? `\n\n${block}` : block, end);
}

export async function copy(text, pressed) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    prompt("Copy this:", text); // there is no clipboard over plain HTTP
    return;
  }
  const label = (pressed.dataset.label ??= pressed.textContent);
  pressed.textContent = "Copied";
  setTimeout(() => (pressed.textContent = label), 1500);
}

/** A handler that shows its failure in `alert`. */
export const reporting = (alert, action) => async (event) => {
  event?.preventDefault();
  alert.textContent = "";
  try {
    await action(event);
  } catch (failure) {
    if (failure.name !== "AbortError") alert.textContent = failure.message;
  }
};

/** Keep what is typed in a box through a reload, and through a visit to another page. */
export function keepDraft(box, sample = "") {
  box.value = sessionStorage.getItem(box.id) ?? sample;
  box.addEventListener("input", () => sessionStorage.setItem(box.id, box.value));
}
