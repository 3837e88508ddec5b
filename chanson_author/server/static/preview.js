// The curator's preview: the whole bundle, played without telling the server.

import { mountBoggle } from "./boggle.js";
import { byId, embedded } from "./common.js";
import { mountPlayer } from "./player.js";

const bundle = embedded("state");
const mount = bundle.kind === "boggle" ? mountBoggle : mountPlayer;
mount(byId("puzzle"), bundle, { theme: "auto", storage: false, remember: false });
