// Calls to the API.

const MESSAGES = {
  413: "That is more text than the server takes at once; send less.",
};

/** An error has the `status`, and the `line` of a fault in rules or its `position` in a pattern. */
export async function call(method, path, body, signal) {
  const headers = body ? { "Content-Type": "application/json" } : {};
  const options = { method, headers, body: JSON.stringify(body), signal };
  const response = await fetch(path, options).catch(() => null);
  const isJson = response?.headers.get("Content-Type") === "application/json";
  const answer = await response?.[isJson ? "json" : "text"]().catch(() => ({}));
  signal?.throwIfAborted();
  if (!response) throw new Error("The server does not answer. Is it still running?");
  if (response.ok) return answer;
  const { status } = response;
  const message = MESSAGES[status] ?? answer.detail ?? `The server failed (${status}).`;
  throw Object.assign(new Error(asSentence(message)), { status, line: answer.line, position: answer.position });
}

export function asSentence(message) {
  const text = message.replace(/^rules, line/, "line");
  return text[0].toUpperCase() + text.slice(1) + (/[.?]$/.test(text) ? "" : ".");
}

/** Gives a signal for each new request, and aborts the one before, whose answer would be stale. */
export function latestOnly() {
  let pending = new AbortController();
  return () => {
    pending.abort();
    pending = new AbortController();
    return pending.signal;
  };
}
