// The pane for questions: a text, a question, and each answer with its evidence marked.

const EXAMPLE = {
  text:
    "Mary gave John a book. He carried it to the study and put it on the shelf. " +
    "Mary did not read the book.",
  question: "Where is the book?",
};

function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children); // strings become text, never markup
  return element;
}

async function call(method, path, body) {
  const options = body && {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  };
  const response = await fetch(`api/${path}`, { method, ...options }).catch(() => {
    throw new Error("The server does not answer; check that it is running.");
  });
  const result = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(result.detail ?? `The server failed (${response.status}).`);
  return result;
}

function evidenceView({ source, sentence, start, span }, namesSource) {
  const points = [...sentence]; // the server counts code points
  const part = (from, to) => points.slice(from, to).join("");
  const [from, to] = span.map((offset) => offset - start);
  const quote = make("blockquote", {}, part(0, from), make("mark", {}, part(from, to)), part(to));
  if (namesSource) quote.append(" ", make("cite", { className: "help" }, source));
  return quote;
}

function answerView({ text, confidence, evidence, steps }, namesSource) {
  return make(
    "li",
    {},
    make("strong", {}, text),
    make("span", { className: "help" }, ` confidence ${confidence.toFixed(2)}`),
    ...evidence.map((each) => evidenceView(each, namesSource)),
    make(
      "details",
      {},
      make("summary", {}, "Steps"),
      make("ul", {}, ...steps.map((step) => make("li", {}, step))),
    ),
  );
}

export function mount(element) {
  const text = make("textarea", { id: "story", rows: 3, value: EXAMPLE.text });
  const question = make("input", { id: "question", value: EXAMPLE.question, required: true });
  const name = make("input", { placeholder: "Its name (optional)", ariaLabel: "The text's name" });
  const add = make("button", { type: "button" }, "Add to the store");
  const inStore = make("input", { type: "checkbox" });
  const sources = make("ul", { className: "sources", ariaLabel: "Stored texts" });
  const store = make(
    "div",
    { hidden: true },
    make("div", { className: "entry" }, name, add),
    make("label", {}, inStore, " Ask the store, which all visitors share, and not the text above"),
    sources,
  );
  const ask = make("button", { className: "primary" }, "Ask");
  const form = make(
    "form",
    {},
    make("label", { htmlFor: "question" }, "Question"),
    make("div", { className: "entry" }, question, ask),
  );
  const error = make("p", { className: "error", role: "alert" });
  const status = make("p", { className: "help", role: "status" });
  const answers = make("ol", { id: "answers" });
  element.replaceChildren(
    make("link", { rel: "stylesheet", href: "static/questions.css" }),
    make("h2", {}, "Ask about a text"),
    make("label", { htmlFor: "story" }, "Text"),
    ...[text, store, form, error, status, answers],
  );

  const reporting = (action) => async (event) => {
    event?.preventDefault();
    error.textContent = "";
    await action().catch((failure) => {
      error.textContent = failure.message;
      status.textContent = "";
    });
  };

  async function listSources() {
    const found = await call("GET", "sources");
    store.hidden = !found.has_store;
    inStore.checked = found.sources.length > 0;
    sources.replaceChildren(...found.sources.map(sourceView));
  }

  function sourceView(source) {
    const forget = make("button", { type: "button", ariaLabel: `Forget ${source}` }, "Forget");
    forget.onclick = reporting(async () => {
      if (!confirm(`Remove “${source}” from the store?`)) return;
      await call("DELETE", `sources?name=${encodeURIComponent(source)}`);
      answers.replaceChildren();
      await listSources();
    });
    return make("li", {}, `${source} `, forget);
  }

  let latest = 0; // an earlier question's answer may arrive after a later one's
  form.onsubmit = reporting(async () => {
    const [own, usesStore] = [++latest, inStore.checked];
    answers.replaceChildren();
    status.textContent = "Asking…";
    const body = { question: question.value, text: usesStore ? null : text.value };
    const found = (await call("POST", "ask", body)).answers;
    if (own !== latest) return;
    answers.replaceChildren(...found.map((answer) => answerView(answer, usesStore)));
    const count = `${found.length} answer${found.length === 1 ? "" : "s"}.`;
    status.textContent = found.length ? count : "Not known: the text does not say.";
  });

  add.onclick = reporting(async () => {
    const told = await call("POST", "tell", { text: text.value, source: name.value.trim() || null });
    status.textContent = `Stored as “${told.source}”.`;
    await listSources();
  });

  reporting(listSources)();
}
