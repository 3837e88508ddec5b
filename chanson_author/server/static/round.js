// A round of Boggle: the lobby, the game on the server's clock, and the scores.

import { mountBoggle } from "./boggle.js";
import { byId, call, element, pause, say, warn } from "./common.js";

const POLL_MS = 1000;
const address = `/api/rounds/${byId("lobby").dataset.round}`;
let game = null;

function showLobby(round) {
  const isCounting = round.phase === "countdown";
  const isWaiting = round.phase === "waiting";
  byId("countdown").hidden = !isCounting;
  byId("countdown").lastChild.textContent = Math.ceil(round.seconds_left);
  byId("invitation").hidden = isCounting;
  byId("join").hidden = round.is_seated;
  byId("start").hidden = !(isWaiting && round.is_host);
  byId("waiting").hidden = !(isWaiting && round.is_seated && !round.is_host);
  if (byId("seats").children.length !== round.players.length) {
    byId("seats").replaceChildren(...round.players.map((nickname) => element("li", "", nickname)));
  }
}

function showScores({ scores, bundle, words }) {
  const written = (word) => bundle?.solution.display[word] ?? word.toLowerCase();
  byId("scores").replaceChildren(...scores.map(({ nickname, points, counted, struck }) =>
    element("li", "",
      element("h2", "", element("bdi", "", nickname), element("span", "points", String(points))),
      element("ul", "chips",
        ...Object.entries(counted).map(([word, worth]) => element("li", "", written(word), element("small", "", `+${worth}`))),
        ...struck.map((word) => element("li", "", element("s", "", written(word))))))));
  const shared = scores.flatMap((score) => score.struck);
  game?.finish();
  game?.showResult({ solution: bundle.solution, struck: words.filter((word) => shared.includes(word)) });
  scrollTo(0, 0);
}

function show(round) {
  const isOver = round.phase === "over";
  if (round.bundle && !game) {
    game = mountBoggle(byId("puzzle"), round.bundle, {
      theme: "auto",
      secondsLeft: round.seconds_left ?? 0,
      found: round.words,
      onWord: (word) => call("POST", `${address}/words`, { word }).catch((error) => {
        if (error.status === 409 || error.status === 429) return { accepted: false, message: error.message };
        throw error;
      }),
      onEnd: () => {
        byId("still-playing").hidden = !byId("results").hidden;
      },
    });
  }
  byId("lobby").hidden = isOver || Boolean(game);
  byId("results").hidden = !isOver;
  if (isOver) {
    byId("still-playing").hidden = true;
    showScores(round);
  } else showLobby(round);
}

/** Each page asks again at the instant the phase ends, so all get the board together. */
async function follow() {
  for (;;) {
    let wait = POLL_MS;
    try {
      const round = await call("GET", address);
      warn("");
      show(round);
      if (round.phase === "over") return;
      if (round.seconds_left !== null) wait = Math.min(round.seconds_left * 1000 + 10, game ? 10 * POLL_MS : POLL_MS);
    } catch (error) {
      warn(error.message);
      if (error.status === 404) return;
    }
    await pause(wait);
  }
}

function onPress(button, action) {
  button?.addEventListener("click", () =>
    call("POST", `${address}/${action}`).then(() => call("GET", address)).then(show).catch((error) => {
      document.querySelector("#lobby .fault").textContent = error.message;
    }));
}

onPress(document.querySelector("button#join"), "players");
onPress(byId("start"), "start");
byId("link").value = location.origin + location.pathname;
byId("copy").addEventListener("click", () => {
  byId("link").select(); // Without HTTPS there is no clipboard, but the link is ready to copy.
  navigator.clipboard?.writeText(byId("link").value).then(() => (byId("copy").textContent = say.copied), () => {});
});
follow();
