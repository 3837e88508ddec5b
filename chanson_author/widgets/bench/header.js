import { h, icon, named, notice, plural, widget } from "./kit.js";

const STEPS = { excerpt: "Excerpt", words: "Words", clues: "Clues", playtest: "Playtest", export: "Export" };
const HINTS = {
  excerpt: "Paste a few lines of a song, or the whole of it. Every letter will go into an answer.",
  words: "Keep the words that you like, and swap or ban the others. Click a word for more.",
  clues: "Click a clue to rewrite it. Enter ticks it as read and goes to the next.",
  playtest: "This is the very player that you export. What you type here is not saved.",
  export: "Choose the files that you need.",
  season: "Every draft in this folder, the last changed first.",
};

/** For each step, a few words on how far it is, and whether it is done. */
function progress(draft) {
  if (!draft) return {};
  const { letters, answers, left, read, state } = draft;
  const isCovered = left === 0;
  return {
    excerpt: [plural(letters, "letter"), true],
    words: [answers && !isCovered ? `${plural(left, "letter")} left` : answers ? String(answers) : "", isCovered],
    clues: [answers ? `${read} of ${answers} read` : "", isCovered && read === answers],
    export: [{ "changed since export": "out of date" }[state], state === "exported"],
  };
}

function steps(state, panel) {
  const known = progress(state.draft);
  const step = ([name, label], index) => {
    const [caption, isDone] = known[name] ?? [];
    const content = [h("span.cb-step-number", { class: isDone && "cb-done" }, isDone ? icon("check") : index + 1), h("b", label), caption && h("small", caption)];
    const props = { key: name, "data-step": name, "aria-current": state.step === name ? "step" : null, disabled: !state.draft && name !== "excerpt" };
    return panel.button(".cb-step", content, "go", { step: name }, props);
  };
  return h("nav.cb-steps", { "aria-label": "Steps" }, Object.entries(STEPS).map(step));
}

function status(state, panel) {
  const { job, unsaved } = state;
  const spinner = h("span.cb-spinner");
  if (unsaved) {
    const [text, choices] = unsaved.is_conflict
      ? ["This draft was changed somewhere else, so your last edits are not saved.", [panel.button(".cb-button", "Save mine as a copy", "save_copy"), panel.button(".cb-button", "Load the other version", "take_theirs")]]
      : [`Not saved. ${unsaved.text}`, panel.button(".cb-button", "Try again", "save")];
    return ["error", h(".cb-message", { role: "alert", title: unsaved.text }, text), choices, job?.can_stop && panel.button(".cb-button", "Stop", "stop")];
  }
  if (job) {
    const text = job.is_waiting && state.warming ? `${state.warming}. Your request comes next.` : `${job.label}…`;
    const figures = [job.seconds >= 0.5 && `${job.seconds.toFixed(1)} s`, job.quality != null && `best so far ${job.quality.toFixed(1)}`].filter(Boolean);
    const refusal = state.notice?.level === "error" && notice(state.notice);
    return ["busy", spinner, h(".cb-message", text, h("span.cb-figures", figures.join(" · "))), refusal, job.can_stop && panel.button(".cb-button.cb-stop", "Stop", "stop")];
  }
  if (state.notice) return [state.notice.level, notice(state.notice), panel.button(".cb-icon-button", icon("close"), "dismiss", {}, named("Dismiss"))];
  if (state.has_waiting_text && state.draft && state.step !== "excerpt") {
    return ["warning", h(".cb-message", "Your change to the excerpt is not applied yet."), panel.button(".cb-button", "See it", "go", { step: "excerpt" })];
  }
  if (state.warming) return ["warming", spinner, h(".cb-message", `${state.warming}. You can start meanwhile.`)];
  return ["hint", h(".cb-message", HINTS[state.step])];
}

function saved({ unsaved, has_waiting_text: isWaiting, draft, path }) {
  if (unsaved) return h("span.cb-saved.cb-error", "Not saved");
  if (isWaiting) return h("span.cb-saved.cb-warning", "Text not applied yet");
  return draft && h("span.cb-saved", { title: path }, icon("check"), "Saved");
}

export default widget((state, panel) => {
  const [kind, ...message] = status(state, panel);
  const title = state.draft?.title;
  return [
    h(
      ".cb-masthead",
      h("span.cb-kicker", "Télégrille"),
      h("h2.cb-title", { class: !title && "cb-soft" }, title || (state.draft ? "Untitled puzzle" : "A new puzzle")),
      saved(state),
      h(
        ".cb-tools",
        panel.button(".cb-icon-button", icon("undo"), "undo", {}, { ...named("Undo"), disabled: !state.can_undo }),
        panel.button(".cb-icon-button", icon("redo"), "redo", {}, { ...named("Redo"), disabled: !state.can_redo }),
        panel.button(".cb-button", "Season", "go", { step: "season" }, { "data-step": "season", "aria-pressed": String(state.step === "season") }),
        panel.button(".cb-button", "New puzzle", "new"),
      ),
    ),
    steps(state, panel),
    h(".cb-status", { "data-kind": kind, "aria-live": kind === "busy" ? "off" : "polite" }, message),
  ];
});
