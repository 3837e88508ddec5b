import { mountPlayer } from "../../player/player.js";
import { empty, h, plural, segments, sentence, widget } from "./kit.js";

const LEVELS = { error: "Spoils it", warning: "Look", note: "Note" };

/** The player is mounted anew only for a changed puzzle, so a refresh costs no letters. */
function play(element, bundle, panel) {
  if (element.bundle === bundle) return;
  element.bundle = bundle;
  panel.player?.destroy();
  panel.player = mountPlayer(element, JSON.parse(bundle), { storage: false, tutorial: false });
}

function review({ findings }, panel) {
  if (!findings.length) return empty("Nothing to query", "The review found no fault in this puzzle.");
  const stepOf = ({ kind }) => (/clue|giveaway|holds|unread/.test(kind) ? "clues" : /^(missing|title)-/.test(kind) ? "excerpt" : "words");
  const finding = (one) =>
    h("li", h("span.cb-badge", { class: `cb-${one.level}` }, LEVELS[one.level]), h("span", one.message), panel.button(".cb-action", "Go there", "go", { step: stepOf(one) }));
  return h("ul.cb-findings", findings.map(finding));
}

function simulation({ rounds, caveat }) {
  const round = ({ answers, excerpt_words: words, filled, was_stuck: wasStuck }, index) =>
    h(
      "tr",
      h("td.cb-number", index + 1),
      h("td", wasStuck && h("span.cb-badge.cb-warning", "Stuck, is given"), " ", answers.join(", ") || "–"),
      h("td.cb-soft", words.join(" ").toLowerCase() || "–"),
      h("td", h("span.cb-meter", h("i", { style: `width:${100 * filled}%` })), `${Math.round(100 * filled)}%`),
    );
  return [
    h("p.cb-small", `A model player finds the easiest answers, guesses words of the excerpt from them, and goes round again. ${caveat}`),
    h("table.cb-table.cb-rounds", h("thead", h("tr", ["Round", "Answers found", "Excerpt words guessed", "Grid filled"].map((name) => h("th", name)))), h("tbody", rounds.map(round))),
  ];
}

export default widget(
  ({ blockers, bundle, report }, panel) => {
    if (!bundle) return empty("Not playable yet", blockers.map(sentence).join(" "), panel.button(".cb-button", "Go to the words", "go", { step: "words" }));
    const tab = panel.local.tab ?? "play";
    const tabs = { play: "Play", review: report ? `Review (${report.findings.length})` : "Review", simulation: "Simulated player" };
    const stuck = report?.rounds.filter((round) => round.was_stuck).length;
    return [
      h(
        ".cb-toolbar.cb-tabs",
        segments("Playtest", tab, tabs, (name) => panel.set({ tab: name })),
        report && h("span.cb-count", { title: report.caveat }, "Simulated difficulty ", h("b", report.grade), ` · ${stuck ? `stuck ${plural(stuck, "time")}` : "never stuck"}`),
      ),
      h(".cb-play", { hidden: tab !== "play", own: (element) => play(element, bundle, panel) }),
      tab !== "play" && h(".cb-pane", report ? (tab === "review" ? review(report, panel) : simulation(report)) : h("p.cb-small", "Working it out…")),
    ];
  },
  (panel) => panel.player?.destroy(),
);
