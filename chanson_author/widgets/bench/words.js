import { empty, h, heading, icon, named, plural, widget } from "./kit.js";
import { offersCard } from "./offers.js";
import { advanced, ownWord, rules } from "./words_side.js";

const WEAK_SCORE = 70;

const score = (value) => h("span.cb-score", { class: value < WEAK_SCORE && "cb-weak", title: "0 to 100: how good an answer this word makes" }, Math.round(value));

function toolbar(state, panel) {
  const off = { disabled: state.is_busy };
  const search = (selector, label, how, title) => panel.button(selector, label, "search", { how }, { ...off, title });
  const isCovered = state.rack.length === 0;
  return h(
    ".cb-toolbar",
    !isCovered && search(".cb-button.cb-primary", "Complete", "complete", "Keep every word here, and find others for the letters left"),
    search(".cb-button", "Fill again", "fill", "The best list around your kept words, under the present rules"),
    isCovered && search(".cb-button", "Another list", "another", "Different words, apart from those that you keep"),
    panel.button(".cb-button", "Compare", "compare", {}, { ...off, title: "Run the backtracker and CP-SAT on this excerpt" }),
    panel.button(".cb-button", "Clear", "clear", {}, { ...off, title: "Remove every word that you don’t keep" }),
    h("span.cb-count", { title: "Quality is the words’ mean score per letter" }, `${plural(state.answers.length, "word")} · quality `, h("b", state.quality.toFixed(1))),
  );
}

function more({ word, display }, state, panel) {
  const own = state.found?.scores[word];
  const onsubmit = (event) => {
    event.preventDefault();
    panel.send("score", { word: display, text: panel.local.score ?? "" });
  };
  return h(
    "form.cb-more",
    { onsubmit },
    h("label", "Your own score", panel.localField("input.cb-input", "score", { placeholder: own ?? "0–100", inputmode: "decimal" })),
    h("button.cb-button", { disabled: !panel.local.score }, "Set"),
    panel.button(".cb-button.cb-push", "Remove", "remove", { word }, { title: "Give its letters back" }),
    panel.button(".cb-button", "Ban from every puzzle", "ban", { word, for_good: true }),
  );
}

function row(answer, index, state, panel) {
  const { word, display, grammar, clue, is_kept: isKept } = answer;
  const isOpen = panel.local.opened === word;
  const wouldLeave = state.offers?.choices?.[panel.local.pointedAt]?.removed.some((other) => other.word === word);
  const action = (label, command, args, props) => panel.button(".cb-action", label, command, { word, ...args }, { disabled: state.is_busy, ...props });
  return h(
    "li.cb-answer",
    { key: word, "data-word": word, class: (isOpen || wouldLeave || state.offers?.subject === word) && "cb-chosen" },
    h("span.cb-number", index + 1),
    h(
      "button.cb-name",
      { type: "button", title: display, "aria-expanded": String(isOpen), onclick: () => panel.set({ opened: isOpen ? null : word, score: "" }) },
      h("b.cb-word", word),
      h("small", grammar),
    ),
    score(answer.score),
    h("span.cb-clue-text", { class: !clue && "cb-soft", title: clue }, clue || "No clue yet"),
    h(".cb-actions", action(isKept ? "Kept" : "Keep", "keep", { on: !isKept }, { "aria-pressed": String(isKept) }), action("Swap", "swap"), action("Ban", "ban")),
    isOpen && more(answer, state, panel),
  );
}

function rival({ solver, name, status, quality, seconds, first, words, is_current: isCurrent }, panel) {
  const figure = (value, label) => h("span", h("b", value), h("small", label));
  if (quality == null) return h(".cb-rival", heading(name), h("p.cb-soft", `${status === "infeasible" ? "No list exists" : "No list found"} (${seconds.toFixed(1)} s).`));
  return h(
    ".cb-rival",
    { "data-solver": solver },
    heading(name, panel.button(".cb-button", isCurrent ? "Adopted" : "Adopt", "adopt", { solver }, { disabled: isCurrent })),
    h(".cb-rival-figures", figure(quality.toFixed(1), status === "optimal" ? "quality, the best" : "quality"), figure(`${(first ?? seconds).toFixed(2)} s`, "first list"), figure(`${seconds.toFixed(1)} s`, "in all")),
    h("ol", words.map((one) => h("li", h("span.cb-word", one.word), score(one.score)))),
  );
}

function list(state, panel) {
  if (state.comparison) {
    const close = panel.button(".cb-icon-button", icon("close"), "close_comparison", {}, named("Back to the list"));
    return h("section.cb-card.cb-comparison", heading("Two solvers, the same letters", close), h(".cb-rivals", state.comparison.map((one) => rival(one, panel))));
  }
  const best = state.best && h("section.cb-card.cb-best", heading("Best so far", h("span.cb-count", "quality ", h("b", state.best.quality.toFixed(1)))), h(".cb-chips", state.best.words.map(({ word }) => h("span.cb-chip", word))));
  if (state.answers.length) {
    return [toolbar(state, panel), best, state.relaxed.map((text) => h("p.cb-problem.cb-warning", text)), h("ol.cb-answers", state.answers.map((one, index) => row(one, index, state, panel)))];
  }
  const off = { disabled: state.is_busy };
  const start = h(".cb-row", panel.button(".cb-button.cb-primary", "Fill the list", "search", { how: "fill" }, off), panel.button(".cb-button", "Compare", "compare", {}, off));
  return best || empty("No words yet", "One click finds words that use every letter of the excerpt, each with a clue. Or start with a word of your own.", start);
}

export default widget((state, panel) =>
  h(
    ".cb-split",
    h(".cb-pane.cb-list", list(state, panel)),
    h(".cb-pane.cb-side", offersCard(state.offers, panel), ownWord(state, panel), rules(state, panel), advanced(state, panel)),
  ),
);
