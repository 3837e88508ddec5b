import { empty, h, heading, icon, labelled, named, plural, select, widget } from "./kit.js";
import { offersCard } from "./offers.js";

const WHOLE_SONG_LETTERS = 260;

function lyrics(state, panel) {
  const isLong = state.grid ? state.grid.cells.length > WHOLE_SONG_LETTERS : state.text.length > 1.3 * WHOLE_SONG_LETTERS;
  const props = { "aria-label": "Lyrics", placeholder: "Paste the lyrics here", lang: state.language, rows: 8 };
  return [
    heading(
      "Lyrics",
      isLong && panel.button(".cb-button.cb-primary", "Find the best passages", "find_passages"),
      panel.upload("Upload a file", ".txt,.lrc,text/plain"),
    ),
    panel.field("textarea.cb-input.cb-lyrics", state.text, "write", {}, props),
  ];
}

function details(state, panel) {
  const field = (name, label, placeholder, selector) => labelled(label, panel.field("input.cb-input", state.details[name], "detail", { name }, { placeholder }), selector);
  const languages = { [state.language]: state.language, ...state.languages };
  return [
    h(
      ".cb-form",
      field("title", "Puzzle title", "A hint at the excerpt"),
      field("author", "Puzzle author", ""),
      Object.keys(languages).length > 1 && labelled("Language", select(state.language, languages, (code) => panel.send("language", { code }))),
    ),
    heading("Shown to whoever finishes"),
    h(
      ".cb-form",
      field("song", "Song", ""),
      field("artist", "Artist", ""),
      field("writers", "Writers", ""),
      field("year", "Year", ""),
      field("clip", "Link to the clip", "https://…", ".cb-wide"),
      labelled("Closing note", panel.field("textarea.cb-input", state.details.note, "detail", { name: "note" }, { rows: 2 }), ".cb-wide"),
    ),
  ];
}

function grid({ columns, cells }) {
  const cell = ([row, column, letter, hasBar]) => h("span", { class: hasBar && "cb-bar", style: `grid-area:${row + 1}/${column + 1}` }, letter);
  return h(".cb-grid", { style: `--columns:${columns}`, role: "img", "aria-label": "The excerpt as a grid" }, cells.map(cell));
}

function letterChart(letters, language) {
  const top = Math.max(...letters.flatMap(({ count, usual }) => [count, usual]));
  const bar = ({ letter, count, usual }) =>
    h(
      ".cb-letter",
      { key: letter, title: `${count} ${letter}; about ${Math.round(usual)} is usual` },
      h(".cb-letter-plot", h("i", { style: `height:${(100 * count) / top}%` }), h("u", { style: `bottom:${(100 * usual) / top}%` })),
      h("b", { class: !count && "cb-absent" }, letter),
      h("small", count || "·"),
    );
  return [heading("Its letters", h("span.cb-legend", h("i"), "here", h("u"), `usual in ${language}`)), h(".cb-letters", letters.map(bar))];
}

function passages(state, panel) {
  const passage = ({ text, first_line: first, last_line: last, letters, quality, notes }, index) => {
    const facts = [`Lines ${first} to ${last}`, plural(letters, "letter"), `quality ${quality.toFixed(0)}`, ...notes];
    return panel.button(".cb-passage", [h("span", text), h("small", facts.join(" · "))], "use_passage", { index }, { "aria-pressed": String(text === state.text) });
  };
  const close = panel.button(".cb-icon-button", icon("close"), "close_passages", {}, named("Close"));
  return h("section.cb-card", heading("The best passages: click one", close), state.passages.map(passage));
}

function correction(state, panel) {
  return h(
    "section.cb-card.cb-correction",
    heading("This correction changes the letters"),
    h("p.cb-small", "Your answers stay as they are until you choose."),
    h(
      ".cb-row",
      panel.button(".cb-button.cb-primary", "See what would change", "preview", {}, { disabled: !state.grid || Boolean(state.offers) }),
      panel.button(".cb-button", "New list", "start_afresh", {}, { disabled: !state.grid, title: "Take this text, and empty the list of answers" }),
      panel.button(".cb-button", "Discard", "discard"),
    ),
  );
}

function preview(state, panel) {
  if (state.problem) return h("section.cb-card.cb-no-cover", heading("This text can’t be played yet"), h("p.cb-reason", state.problem));
  if (!state.grid) {
    const example = !state.has_draft && panel.button(".cb-button", "Try an example verse", "example");
    return empty("The grid will show here", "150 to 200 letters make a good puzzle. Paste a whole song, and its best passages are picked for you.", example);
  }
  return [
    heading("The grid", h("span.cb-count", `${plural(state.grid.cells.length, "letter")} · ${plural(state.grid.words, "word")}`)),
    state.advice?.length > 0 && h("ul.cb-advice", state.advice.map((text) => h("li.cb-problem.cb-warning", text))),
    grid(state.grid),
    state.letters?.length > 0 && letterChart(state.letters, state.languages[state.language] ?? state.language),
    !state.is_correction && h(".cb-row.cb-next", panel.button(".cb-button", ["On to the words", icon("arrow")], "go", { step: "words" })),
  ];
}

export default widget((state, panel) =>
  h(
    ".cb-split.cb-halves",
    h(".cb-pane", lyrics(state, panel), details(state, panel)),
    h(".cb-pane", state.is_correction && correction(state, panel), offersCard(state.offers, panel), state.passages.length > 0 && passages(state, panel), preview(state, panel), state.can_clear && h(".cb-row.cb-next", panel.button(".cb-button", "Clear the form", "discard"))),
  ),
);
