// The browser edition's Backup page says whether the browser has promised to keep the games.

import { byId } from "../common/dom.js";

navigator.storage.persisted().then((promised) => {
  byId(promised ? "persistent" : "evictable").hidden = false;
});
