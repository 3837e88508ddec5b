import { checkbox, empty, h, icon, named, widget } from "./kit.js";

const SOURCES = { bank: "Clue bank", wiktionary: "Dictionary", curator: "Yours", imported: "Imported" };

function suggestions(word, options, panel) {
  if (!options) return h(".cb-suggestions", h("p.cb-small", "Looking…"));
  const option = ({ text, source }) => panel.button(".cb-suggestion", [h("span", text), h("small", SOURCES[source])], "choose", { word, text, source });
  return h(".cb-suggestions", options.length ? options.map(option) : h("p.cb-small", "There is nothing else to suggest for this word."));
}

function entry({ word, display, grammar, clue, source, is_read: isRead, problems }, index, state, panel) {
  const isOpen = state.opened === word;
  const onEnter = (input) => {
    if (input.value.trim()) panel.send("tick", { word, on: true });
    input.closest("li").nextElementSibling?.querySelector("textarea").focus();
  };
  const move = (name, label, number) =>
    panel.button(".cb-icon-button", icon(name), "move", { word, number }, { key: name, ...named(`Move ${word} ${label}`), disabled: number < 1 || number > state.entries.length });
  return h(
    "li.cb-entry",
    { key: word, "data-word": word, class: isOpen && "cb-chosen" },
    h(".cb-movers", !state.initials && [move("up", "up", index), move("down", "down", index + 2)]),
    h("span.cb-number", index + 1),
    h(".cb-name", { title: display }, h("b.cb-word", word), h("small", grammar)),
    h(
      ".cb-clue",
      panel.field("textarea.cb-input", clue, "write", { word }, { onEnter, rows: 1, lang: state.language, placeholder: "Write a clue", "aria-label": `Clue for ${word}` }),
      problems.map(({ level, text }) => h("p.cb-problem", { class: `cb-${level}` }, text)),
      isOpen && suggestions(word, state.options?.filter(({ text }) => text !== clue), panel),
    ),
    h("small.cb-source", { class: source === "curator" && "cb-yours" }, clue && SOURCES[source]),
    panel.button(".cb-action", "Suggest", "suggest", { word: isOpen ? null : word }, { "aria-expanded": String(isOpen) }),
    h("label.cb-read", checkbox(isRead, (on) => panel.send("tick", { word, on }), { disabled: !clue }), "Read"),
  );
}

export default widget((state, panel) => {
  if (!state.entries.length) return empty("No clues yet", "They come with the words.", panel.button(".cb-button", "Go to the words", "go", { step: "words" }));
  return h(
    ".cb-pane",
    state.initials && h("p.cb-small", `The first letters spell “${state.initials}”, which fixes the order.`),
    h("ol.cb-entries", state.entries.map((one, index) => entry(one, index, state, panel))),
  );
});
