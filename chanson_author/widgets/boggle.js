// The Boggle editor. It is appended to player/boggle.js, whose tray and word rows it shares.
/* global BOGGLE_TEXT, faceLabel, make, makeButton, makeRoot, makeTray, makeWordRows */

const DRAW_NAMES = {
  dictionary: "Dictionary",
  text: "Running text",
  dice: "Dice",
  uniform: "Uniform",
};

function render({ model, el }) {
  const form = {};
  const buttons = {};
  let shown = {};
  let faces = [];
  let tray = null;

  const field = (name, label, node, attributes = {}) => {
    form[name] = Object.assign(node, { name }, attributes);
    return make("label", `field boggle-field-${name}`, make("small", "", label), node);
  };
  const input = (name, label, placeholder, attributes) =>
    field(name, label, make("input"), { placeholder, autocomplete: "off", ...attributes });
  const select = (name, label, choices) =>
    field(
      name,
      label,
      make("select", "", ...choices.map(([value, text]) => new Option(text, value))),
    );
  const send = (command, details) => {
    const values = Object.fromEntries(Object.values(form).map(({ name, value }) => [name, value]));
    outlet = messages[command === "export" ? 1 : 0];
    model.send({ command, form: values, ...details });
  };
  const button = (command, label, waiting, name = "") => {
    buttons[command] = makeButton(name, label, () => {
      // A second click while the kernel works would queue a second search.
      if (root.ariaBusy === "true") return;
      root.ariaBusy = "true";
      send(command);
      say(waiting);
    });
    return buttons[command];
  };
  const say = (text, tone = "") => {
    for (const message of messages) message.textContent = message === outlet ? text : "";
    outlet.dataset.tone = tone;
  };

  const draws = model.get("_view").draws.map((draw) => [draw, DRAW_NAMES[draw]]);
  // One under the tools and one under Export, so that an answer shows beside its button.
  const messages = [0, 1].map(() => Object.assign(make("p", "message"), { role: "status" }));
  let outlet = messages[0];
  const [holder, summary, words] = [make("div"), make("div", "summary"), make("div", "list")];
  const hint = make("small", "hint", "Type over a face to change it; q is Qu.");
  const plot = Object.assign(make("img", "plot"), {
    alt: "How many words the boards of each draw hold",
  });
  const root = makeRoot();
  root.classList.add("boggle-editor");
  root.append(
    make(
      "div",
      "bar",
      select(
        "size",
        "Size",
        [3, 4, 5].map((size) => [size, `${size} × ${size}`]),
      ),
      select("draw", "Draw", draws),
      button("redraw", "Redraw", "Drawing…"),
      button("optimise", "Richest board", "Annealing for a few seconds…"),
      button("compare", "Compare draws", "Solving a few thousand boards…"),
      button("undo", "Undo", ""),
    ),
    make(
      "div",
      "bar",
      input("words", "Words", "100-150"),
      input("score", "Points", "300-"),
      input("familiar", "Familiar, %", "75", { type: "number", min: 0, max: 100 }),
      input("hidden", "Words to hide", "Parted by spaces"),
      button("curate", "Find a board", "Searching…", "main"),
    ),
    messages[0],
    make(
      "div",
      "panes",
      make("section", "play", holder, hint),
      make("section", "side", summary, words),
    ),
    plot,
    make(
      "div",
      "bar boggle-export",
      input("title", "Title", "Boggle"),
      button("export", "Export", "Writing…", "main"),
    ),
    messages[1],
  );

  const makeFace = (cell, size) => {
    const face = Object.assign(make("input", "face"), { autocomplete: "off", spellcheck: false });
    face.ariaLabel = `Row ${Math.floor(cell / size) + 1}, column ${(cell % size) + 1}`;
    const take = () => {
      if (!face.value) return;
      send("face", { cell, face: face.value });
      const next = (/^\p{L}/u.test(face.value) && faces[cell + 1]) || face;
      next.focus();
      next.select();
    };
    for (const type of ["focus", "click"]) face.addEventListener(type, () => face.select());
    face.addEventListener("blur", () => (face.value ||= faceLabel(shown.faces[cell] ?? "")));
    face.addEventListener("input", (event) => event.isComposing || take());
    face.addEventListener("compositionend", take);
    face.addEventListener("keydown", (event) => {
      const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -size, ArrowDown: size }[event.key];
      if (!step) return;
      event.preventDefault();
      faces[cell + step]?.focus();
    });
    return face;
  };

  const showWords = (view) => {
    const byLetters = new Map(view.words.map((word) => [word.letters, word]));
    const chipOf = (letters) => {
      const { display, path, rare } = byLetters.get(letters);
      const chip = makeButton(rare ? "chip is-rare" : "chip", display, () => {
        words.querySelector(".is-chosen")?.classList.remove("is-chosen");
        chip.classList.add("is-chosen");
        tray.show(path);
      });
      return chip;
    };
    const notes = [view.text, "click a word to see its path"];
    if (view.blocked) notes.push(`${view.blocked} blocked, not listed`);
    summary.replaceChildren(make("h2", "", view.summary), make("small", "", notes.join(" · ")));
    words.replaceChildren(...makeWordRows(byLetters.keys(), chipOf, BOGGLE_TEXT.en));
    words.scrollTop = 0;
    tray.show([]);
  };

  const update = () => {
    const view = model.get("_view");
    const size = Math.sqrt(view.faces.length);
    const isNew = view.text !== shown.text;
    shown = view;
    if (faces.length !== view.faces.length) {
      faces = view.faces.map((_, cell) => makeFace(cell, size));
      tray = makeTray(faces);
      holder.replaceChildren(tray.element);
      form.size.value = size;
    }
    for (const [cell, face] of faces.entries()) {
      if (face.value === faceLabel(view.faces[cell])) continue;
      face.value = faceLabel(view.faces[cell]);
      if (face === document.activeElement) face.select();
    }
    if (isNew) showWords(view);
    plot.hidden = !view.plot;
    if (view.plot) plot.src = view.plot;
    buttons.undo.disabled = !view.canUndo;
    root.ariaBusy = "false";
    say(view.message, view.failed ? "bad" : "good");
  };

  update();
  model.on("change:_view", update);
  el.append(root);
  return () => model.off("change:_view", update);
}

export default { render };
