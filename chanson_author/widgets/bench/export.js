import { checkbox, empty, h, heading, icon, labelled, plural, segments, sentence, widget } from "./kit.js";

const FORMATS = {
  html: ["Web page", "Plays in any browser, even offline"],
  pdf: ["PDF", "To print, with its solution"],
  json: ["Bundle", "For the game site, and for any other player"],
  jpz: ["JPZ", "For acrostic apps"],
  apz: ["APZ", "For acrostic apps"],
  ipuz: ["ipuz", "The open puzzle format"],
};
const describe = (format) => FORMATS[format] ?? [format, ""];

function choices(state, panel) {
  const { formats = ["html", "json"], paper = state.papers[0] } = panel.local;
  const format = (name) => {
    const choose = (on) => panel.set({ formats: on ? [...formats, name] : formats.filter((other) => other !== name) });
    return h("label.cb-format", checkbox(formats.includes(name), choose, { name }), h("b", describe(name)[0]), h("small", describe(name)[1]));
  };
  const allow = (name, label) => h("label.cb-read", checkbox(state.options[name], (on) => panel.send("allow", { name, on })), label);
  const disabled = state.blockers.length > 0 || !formats.length || state.is_busy;
  return [
    heading("Formats", formats.includes("pdf") && segments("Paper", paper, Object.fromEntries(state.papers.map((name) => [name, name])), (name) => panel.set({ paper: name }))),
    h(".cb-formats", [...new Set([...Object.keys(FORMATS), ...state.formats])].map(format)),
    heading("Players may"),
    h(".cb-row.cb-allowed", allow("check", "have their letters checked"), allow("reveal", "have letters revealed")),
    h(".cb-row.cb-go", panel.button(".cb-button.cb-primary", "Export", "export", { formats, paper }, { disabled })),
    state.revision && labelled("If this corrects a published puzzle, tell players what changed", panel.field("input.cb-input", state.erratum, "erratum")),
  ];
}

function download({ name, content }) {
  const size = `${Math.ceil((content.length * 0.75) / 1000)} kB`;
  const href = `data:application/octet-stream;base64,${content}`;
  return h("a.cb-download", { key: name, href, download: name }, icon("download"), h("b", describe(name.split(".").pop())[0]), h("span", name), h("small", size));
}

function outcome(state, panel) {
  if (state.blockers.length) {
    const step = state.blockers.every((text) => text.startsWith("no clue")) ? "clues" : "words";
    const reasons = state.blockers.map((text) => h("p.cb-reason", sentence(text)));
    return h("section.cb-card.cb-no-cover", heading("Before you can export"), reasons, h(".cb-row", panel.button(".cb-button", `Go to the ${step}`, "go", { step })));
  }
  const reminders = [
    state.queries > 0 && h("p.cb-problem.cb-warning", `The review, under Playtest, has ${plural(state.queries, "point")} worth a look.`),
    state.unread > 0 && h("p.cb-problem.cb-warning", `${plural(state.unread, "clue")} not yet ticked as read.`),
  ];
  if (!state.files) return empty("Ready to export", "Your download links will show here.", h(".cb-reminders", reminders));
  return [
    heading("Your files", h("span.cb-count", `Revision ${state.revision}`)),
    state.files.map(download),
    h("p.cb-small", `They are also in ${state.folder}`),
    state.notices.map((text) => h("p.cb-problem.cb-warning", text)),
    reminders,
  ];
}

export default widget((state, panel) => h(".cb-split.cb-halves", h(".cb-pane", choices(state, panel)), h(".cb-pane", outcome(state, panel))));
