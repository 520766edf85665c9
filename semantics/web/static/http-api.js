// The page of the HTTP API.

import { copy } from "./dom.js";

for (const call of document.querySelectorAll(".call")) {
  const [command, button] = call.children;
  button.onclick = () => copy(command.textContent, button);
}
