// Beside the list: the curator's own words, the rules, and the solver's settings.

import { h, icon, labelled, named, plural, segments, select } from "./kit.js";

const SAME_LETTERS = new Intl.Collator("fr", { sensitivity: "base", ignorePunctuation: true });

const section = (title, isOpen, ...content) => h("details.cb-section", { key: title, open: isOpen }, h("summary", title, icon("down")), content);

function chips(label, items, panel) {
  const chip = ([text, command, args]) => h("span.cb-chip", text, panel.button("", icon("close"), command, args, named(`Forget ${text}`)));
  return items.length > 0 && h(".cb-field", { key: label }, h("span.cb-label", label), h(".cb-chips", items.map(chip)));
}

function found({ found: result, query, rack, is_busy: isBusy }, panel) {
  if (!result) return null;
  if (result.problem) return h("p.cb-problem.cb-error", result.problem);
  if (!result.words.length) return (rack.length > 0 || Object.values(query).some(Boolean)) && h("p.cb-small", "No word fits.");
  const chip = ({ word, display, grammar, score }) => panel.button(".cb-chip", display, "add", { word: display }, { key: word, title: `${grammar} · score ${Math.round(score)}`, disabled: isBusy });
  return h(".cb-chips.cb-found", result.words.map(chip));
}

export function ownWord(state, panel) {
  const left = state.rack.reduce((sum, [, count]) => sum + count, 0);
  const onsubmit = (event) => {
    event.preventDefault();
    panel.local.asked = panel.local.own;
    panel.send("add", { word: panel.local.own });
  };
  // The field empties once its word is in the list: a refused one stays there to be corrected.
  const { own, asked } = panel.local;
  if (own && own === asked && state.answers.some(({ word }) => SAME_LETTERS.compare(word, own) === 0)) panel.local.own = panel.local.asked = "";
  const query = (name, label, placeholder) => labelled(label, panel.field("input.cb-input", state.query[name], "find", { name }, { placeholder }));
  return section(
    "Your own words",
    true,
    h("form.cb-row.cb-own", { onsubmit }, panel.localField("input.cb-input", "own", { placeholder: "A word, a name, a phrase", "aria-label": "Your own word" }), h("button.cb-button", { disabled: !panel.local.own?.trim() }, "Add")),
    left > 0 && h(".cb-field", h("span.cb-label", `${plural(left, "letter")} left`), h(".cb-rack", state.rack.map(([letter, count]) => h("span", { key: letter }, letter, h("small", count))))),
    h(".cb-form.cb-query", query("pattern", "Find by pattern", "ch?t*"), query("length", "Length", "6-8"), query("meaning", "Meaning", "mer")),
    found(state, panel),
  );
}

const rule = (state, panel, name, label, placeholder, selector) =>
  labelled(label, panel.field("input.cb-input", state.rules[name], "rule", { name }, { placeholder, lazy: true }), selector);

export function rules(state, panel) {
  const vocabularies = { easy: "Easy", standard: "Standard", hard: "Hard" };
  const { bans = [], scores = {} } = state.found ?? {};
  return section(
    "Rules",
    true,
    h(
      ".cb-form",
      rule(state, panel, "words", "Number of words", "22 or 20-24"),
      rule(state, panel, "length", "Word lengths", "5-12"),
      rule(state, panel, "initials", "Initials spell", "A name"),
      rule(state, panel, "theme", "Theme", "mer voyage"),
      h(".cb-field.cb-wide", h("span.cb-label", "Vocabulary"), segments("Vocabulary", state.rules.vocabulary, vocabularies, (text) => panel.send("rule", { name: "vocabulary", text }))),
    ),
    chips("Kept, but not in the list", state.kept_out.map((word) => [word, "keep", { word, on: false }]), panel),
    chips("Banned from this puzzle", state.banned.filter((word) => !bans.includes(word)).map((word) => [word, "unban", { word }]), panel),
    chips("Banned from every puzzle", bans.map((word) => [word, "unban", { word, for_good: true }]), panel),
    chips("Your own scores", Object.entries(scores).map(([word, value]) => [`${word} ${value}`, "score", { word, text: "" }]), panel),
  );
}

function bound({ proof, quality }) {
  if (!proof) return "The bound, a proven ceiling on quality, shows here after a fill.";
  const took = `Found by ${proof.solver} in ${proof.seconds.toFixed(2)} s.`;
  if (proof.status === "optimal") return `${took} Proven the best under these rules.`;
  return proof.bound == null ? `${took} It proved no bound.` : `${took} Bound: no list can pass ${proof.bound.toFixed(2)}; this one has ${quality.toFixed(2)}.`;
}

export function advanced(state, panel) {
  const setting = (name, label, placeholder) => labelled(label, panel.field("input.cb-input", String(state.settings[name] || ""), "setting", { name }, { placeholder, lazy: true }));
  const solvers = Object.fromEntries(state.solvers.map((name) => [name, name]));
  return section(
    "Advanced",
    false,
    h(
      ".cb-form",
      labelled("Solver", select(state.settings.solver, solvers, (text) => panel.send("setting", { name: "solver", text }))),
      setting("time_limit", "Seconds to search", "1"),
      rule(state, panel, "min_score", "Lowest score", "0"),
      setting("seed", "Seed", "0"),
      rule(state, panel, "dictionary", "Dictionary: a name or a file", "The language’s own", ".cb-wide"),
    ),
    h("p.cb-small.cb-bound", bound(state)),
  );
}
