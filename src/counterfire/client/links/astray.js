// A guest who has followed a friend's link to the friend's own server is told where it belongs.

import { fullAddress } from "../common/address.js";
import { copyByButton } from "../common/clipboard.js";
import { byId } from "../common/dom.js";

const field = byId("astray-link", HTMLInputElement);
byId("astray").hidden = !location.hash.startsWith("#turn=");
field.value = fullAddress(`/${location.hash}`);
byId("astray-copy").onclick = () => copyByButton(field, byId("astray-copy"));
