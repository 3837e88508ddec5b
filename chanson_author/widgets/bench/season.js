import { empty, h, heading, plural, widget } from "./kit.js";

const TONES = { exported: "cb-good", ready: "cb-good", imported: "cb-good", "changed since export": "cb-warning" };

function repeats({ repeated_answers: answers, repeated_clues: clues }) {
  if (!answers.length && !clues.length) return h("span.cb-soft", "–");
  const counts = [answers.length && plural(answers.length, "answer"), clues.length && plural(clues.length, "clue")].filter(Boolean);
  return h("details", h("summary", counts.join(", ")), h("p.cb-small", answers.join(", ")), clues.map((clue) => h("p.cb-small", `« ${clue} »`)));
}

function row(draft, state, panel) {
  const isCurrent = draft.id === state.current;
  return h(
    "tr",
    { key: draft.id, "data-draft": draft.id, class: isCurrent && "cb-chosen" },
    h("td.cb-puzzle", h("b", { class: !draft.title && "cb-soft" }, draft.title || "Untitled puzzle"), h("small", draft.song || draft.id)),
    h("td", h("span.cb-badge", { class: TONES[draft.state] }, draft.state), state.unapplied.includes(draft.id) && [" ", h("span.cb-badge.cb-warning", "text not applied")]),
    h("td", draft.difficulty || "–"),
    h("td", draft.answers || "–"),
    h("td.cb-repeats", repeats(draft)),
    h("td.cb-soft", draft.changed),
    h("td", isCurrent ? panel.button(".cb-button", "Continue", "go", { step: draft.state === "needs words" ? "words" : "clues" }) : panel.button(".cb-button", "Open", "open", { draft_id: draft.id })),
  );
}

function drafts(state, panel) {
  if (!state.table) return h("p.cb-small", "Reading your drafts…");
  const { rows, damaged } = state.table;
  const columns = ["Puzzle", "State", "Difficulty", "Words", "Shared with others", "Changed", ""];
  return [
    damaged.map((fault) => h("p.cb-problem.cb-error", `Left alone, since it can’t be read: ${fault}`)),
    rows.length
      ? h("table.cb-table", h("thead", h("tr", columns.map((name) => h("th", name)))), h("tbody", rows.map((draft) => row(draft, state, panel))))
      : empty("No drafts yet", `Each puzzle that you start is saved in ${state.folder}.`),
  ];
}

export default widget((state, panel) => h(".cb-pane", heading("The season", panel.upload("Import a puzzle", ".json,.jpz,.apz,.ipuz,.xml")), drafts(state, panel)));
