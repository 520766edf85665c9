// What every view has.

import { byId } from "./dom.js";

byId("skip").onclick = (event) => {
  event.preventDefault(); // the address's fragment holds the view's state
  byId("results").focus();
};
