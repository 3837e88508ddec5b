// A grid's page: the player, with the server keeping its letters and judging them.

import { byId, call, element, embedded, pause, say, warn } from "./common.js";
import { mountPlayer } from "./player.js";

const SAVE_MS = 600;
const RETRY_MS = 3000;
const SETTLE_MS = 300;

const state = embedded("state");
const { bundle, isGuest } = state;
const address = `/api/grids/${bundle.id}`;
const played = (letters) => ({ revision: bundle.revision, letters });

/** A guest's letters wait in this tab, and follow them when they sign in. */
function inGuestStore(act) {
  try {
    return act(sessionStorage, `chanson-guest:${bundle.id}:${bundle.revision}`);
  } catch {
    return null; // Storage is forbidden: a guest plays without it.
  }
}

let saved = state.letters;
let isSaving = false;
const isUnsaved = () => !isGuest && !state.finish && player.letters() !== saved;

/** One request at a time, so that older letters never land after newer ones. */
async function save() {
  if (isGuest) return inGuestStore((store, key) => store.setItem(key, player.letters()));
  if (isSaving) return;
  isSaving = true;
  while (isUnsaved()) {
    await pause(SAVE_MS);
    const letters = player.letters();
    try {
      await call("PUT", `${address}/progress`, played(letters));
      saved = letters;
      warn("");
    } catch (error) {
      warn(`${say.unsaved} ${error.message}`);
      if ([401, 404, 409, 422].includes(error.status)) break; // Trying again would not help.
      await pause(RETRY_MS);
    }
  }
  isSaving = false;
}

document.addEventListener("visibilitychange", () => {
  if (!document.hidden || !isUnsaved()) return;
  call("PUT", `${address}/progress`, played(player.letters()), { keepalive: true }).catch(() => warn(say.unsaved));
});

let isFirstAttempt = true;

async function judge(letters) {
  if (isGuest) throw new Error(say.guest);
  if (!isFirstAttempt) {
    await pause(SETTLE_MS); // Retyping a word of a full grid is one attempt, not one a letter.
    if (letters !== player.letters()) return null;
  }
  isFirstAttempt = false;
  const { solution, finish, medals } = await call("POST", `${address}/attempts`, played(letters));
  if (solution) Object.assign(state, { finish, medals });
  return solution;
}

function celebrate() {
  const { medal } = state.finish;
  for (const [name, nickname] of Object.entries(state.medals)) {
    const step = document.querySelector(`[data-medal="${name}"]`);
    step.className = "won";
    step.querySelector("bdi").textContent = nickname;
  }
  const disc = medal ? [document.querySelector(`.medal.${medal}`).cloneNode(true)] : [];
  document.querySelector(".cp-reward").prepend(element("div", "prize", ...disc, say[`won_${medal ?? "point"}`]));
  warn("");
}

const asGuest = inGuestStore((store, key) => store.getItem(key));
if (!isGuest) inGuestStore((store, key) => store.removeItem(key));

const player = mountPlayer(byId("puzzle"), bundle, {
  theme: "auto",
  storage: false,
  letters: state.letters.trim() ? state.letters : asGuest,
  onChange: save,
  judge: state.finish ? null : judge,
  onComplete: celebrate,
});
save();
