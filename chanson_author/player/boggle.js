// The Boggle player: one module without imports, so that a page or a widget can inline it.

const BOGGLE_TEXT = {
  en: {
    rules: (time) =>
      `Find as many words as you can in ${time}. A word has 3 letters or more and runs through ` +
      "touching faces, diagonals too, each face once. Type it, or slide a finger over it.",
    start: "Start",
    again: "Play again",
    stop: "Finish now",
    sure: "Really finish?",
    time: "Time left",
    score: "Score",
    board: "Board",
    word: "Your word",
    enter: "Enter",
    clear: "Clear",
    found: "Your words",
    missed: "Missed words",
    rarer: "Rarer words",
    none: "Not one missed!",
    over: "The round is over",
    showPath: "Choose a word to see its path.",
    scale: "Points by length",
    letters: (count) => `${count} letters`,
    points: (count) => `${count} point${count === 1 ? "" : "s"}`,
    words: (count) => `${count} word${count === 1 ? "" : "s"}`,
    outOf: (words, points) => `The board holds ${words}, worth ${points}.`,
    short: "3 letters at least",
    twice: "already found",
    absent: "not on the board",
    unknown: "not in the dictionary",
    unsent: "not sent, try again",
    struck: "also found by another player",
    colon: ": ",
  },
  fr: {
    rules: (time) =>
      `Trouvez le plus de mots possible en ${time}. Un mot a au moins 3 lettres et passe par des ` +
      "cases voisines, même en diagonale, une fois chacune. Tapez-le ou tracez-le du doigt.",
    start: "Commencer",
    again: "Rejouer",
    stop: "Terminer",
    sure: "Vraiment terminer\u202f?",
    time: "Temps restant",
    score: "Score",
    board: "Grille",
    word: "Votre mot",
    enter: "Valider",
    clear: "Effacer",
    found: "Vos mots",
    missed: "Mots manqués",
    rarer: "Mots plus rares",
    none: "Pas un de manqué\u202f!",
    over: "La partie est finie",
    showPath: "Choisissez un mot pour voir son tracé.",
    scale: "Points selon la longueur",
    letters: (count) => `${count} lettres`,
    points: (count) => `${count} point${count > 1 ? "s" : ""}`,
    words: (count) => `${count} mot${count > 1 ? "s" : ""}`,
    outOf: (words, points) => `La grille contient ${words}, pour ${points}.`,
    short: "3 lettres au moins",
    twice: "déjà trouvé",
    absent: "pas dans la grille",
    unknown: "pas dans le dictionnaire",
    unsent: "non envoyé, réessayez",
    struck: "trouvé aussi par un autre joueur",
    colon: "\u00a0: ",
  },
};

const BOGGLE_BUNDLE_VERSION = 1;
const POINTS_BY_LENGTH = [0, 0, 0, 1, 1, 2, 3, 5, 11];
// A slide takes a face only this near its centre, so that a diagonal can slip between two others.
const REACH = 0.42;

function wordPoints(word) {
  return POINTS_BY_LENGTH[Math.min([...word].length, POINTS_BY_LENGTH.length - 1)];
}

function totalPoints(words) {
  return words.reduce((sum, word) => sum + wordPoints(word), 0);
}

function make(tag, name, ...children) {
  const node = document.createElement(tag);
  if (name) node.className = `boggle-${name}`;
  node.append(...children);
  return node;
}

function makeButton(name, label, action) {
  const node = make("button", name, label);
  node.type = "button";
  node.addEventListener("click", action);
  return node;
}

function makeRoot(theme) {
  const root = make("div");
  root.className = "boggle";
  const lab = document.body.dataset.jpThemeName !== undefined;
  root.dataset.theme = ["light", "dark"].includes(theme) ? theme : lab ? "lab" : "auto";
  root.dataset.lmSuppressShortcuts = "true";
  return root;
}

/** What was typed, in grid spelling. An accent goes, unless it makes a letter of the alphabet. */
function gridSpelling(typed, { letters, folds = {} }) {
  const fold = (letter) =>
    letters.includes(letter)
      ? letter
      : (folds[letter] ?? letter.normalize("NFKD").replace(/\p{M}/gu, ""));
  return [...typed.normalize("NFC").toUpperCase()]
    .filter((character) => /[\p{L}\p{N}]/u.test(character))
    .map(fold)
    .join("");
}

function cellsTouch(one, other, size) {
  const rows = Math.abs(Math.floor(one / size) - Math.floor(other / size));
  return Math.max(rows, Math.abs((one % size) - (other % size))) === 1;
}

/** Cells that spell the word, or null. With `begun`, its last Q may stand on a QU face. */
function pathOf(word, rows, begun = false) {
  const faces = rows.flat();
  // A board of one repeated letter has millions of paths that all fail at the last step.
  const deadEnds = new Set();
  const extend = (rest, path, used) => {
    if (!rest) return path;
    const state = used * 32 + (path.at(-1) ?? 0);
    if (deadEnds.has(state)) return null;
    for (const [cell, face] of faces.entries()) {
      const fits = rest.startsWith(face) || (begun && face.startsWith(rest));
      const free = !(used & (1 << cell));
      if (!fits || !free || (path.length && !cellsTouch(path.at(-1), cell, rows.length))) continue;
      const whole = extend(rest.slice(face.length), [...path, cell], used | (1 << cell));
      if (whole) return whole;
    }
    deadEnds.add(state);
    return null;
  };
  const count = (text, letter) => text.split(letter).length;
  const all = faces.join("");
  return [...word].some((l) => count(word, l) > count(all, l)) ? null : extend(word, [], 0);
}

function faceLabel(face) {
  return face.charAt(0) + face.slice(1).toLowerCase();
}

/** A tray of these face elements, on which `show` draws a path. */
function makeTray(faces) {
  const size = Math.sqrt(faces.length);
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  const line = svg.appendChild(document.createElementNS(svg.namespaceURI, "polyline"));
  svg.setAttribute("viewBox", `0 0 ${size} ${size}`);
  svg.setAttribute("aria-hidden", "true");
  const cells = faces.map((face) => make("div", "cell", face));
  const grid = make("div", "grid", ...cells, svg);
  grid.style.setProperty("--size", size);
  const show = (path) => {
    for (const [cell, node] of cells.entries()) {
      node.classList.toggle("is-on", path.includes(cell));
      node.classList.toggle("is-first", path[0] === cell);
    }
    const centre = (cell) => `${(cell % size) + 0.5},${Math.floor(cell / size) + 0.5}`;
    line.setAttribute("points", path.map(centre).join(" "));
  };
  return { element: make("div", "tray", grid), grid, show };
}

/** Words in rows by length, the longest first. */
function makeWordRows(words, makeChip, text) {
  const byLength = new Map();
  for (const word of [...words].sort((a, b) => b.length - a.length || a.localeCompare(b))) {
    if (!byLength.has(word.length)) byLength.set(word.length, []);
    byLength.get(word.length).push(word);
  }
  return [...byLength].map(([length, group]) => {
    const label = make(
      "h3",
      "",
      text.letters(length),
      make("small", "", text.points(wordPoints(group[0]))),
    );
    return make("div", "row", label, make("div", "chips", ...group.map(makeChip)));
  });
}

/** Sliding over faces enters a word on release; tapping them spells it one face at a time. */
function listenToTracing(grid, size, { isOpen, path, onPath, onDone }) {
  let gesture = null;
  const cellAt = (event, reach) => {
    const box = grid.getBoundingClientRect();
    const x = ((event.clientX - box.left) / box.width) * size;
    const y = ((event.clientY - box.top) / box.height) * size;
    const inside = x >= 0 && y >= 0 && x < size && y < size;
    const near = Math.hypot((x % 1) - 0.5, (y % 1) - 0.5) <= reach;
    return inside && near ? Math.floor(y) * size + Math.floor(x) : null;
  };
  const tapped = (cell, cells) => {
    if (cells.includes(cell)) return cells.slice(0, cells.indexOf(cell) + (cell !== cells.at(-1)));
    return cells.length && cellsTouch(cells.at(-1), cell, size) ? [...cells, cell] : [cell];
  };
  grid.addEventListener("pointerdown", (event) => {
    const cell = cellAt(event, 1);
    if (!isOpen() || cell === null || !event.isPrimary || event.button) return;
    event.preventDefault();
    grid.setPointerCapture(event.pointerId);
    gesture = { id: event.pointerId, cells: [cell], slid: false };
    onPath(tapped(cell, path()));
  });
  grid.addEventListener("pointermove", (event) => {
    const cell = cellAt(event, REACH);
    if (gesture?.id !== event.pointerId || cell === null || !isOpen()) return;
    const { cells } = gesture;
    if (cell === cells.at(-2)) cells.pop();
    else if (!cells.includes(cell) && cellsTouch(cells.at(-1), cell, size)) cells.push(cell);
    else return;
    gesture.slid = true;
    onPath([...cells]);
  });
  for (const type of ["pointerup", "pointercancel"]) {
    grid.addEventListener(type, (event) => {
      if (gesture?.id !== event.pointerId) return;
      const { slid, cells } = gesture;
      gesture = null;
      if (slid && type === "pointerup" && cells.length > 1) onDone();
      else if (slid) onPath([]);
    });
  }
  // A pointer was handled above; this is for a keyboard or a screen reader.
  grid.addEventListener("click", (event) => {
    const cell = [...grid.children].findIndex((node) => node.contains(event.target));
    if (event.detail === 0 && cell >= 0 && isOpen()) onPath(tapped(cell, path()));
  });
}

/** A round kept in the browser, so that a reload neither loses words nor restarts the clock. */
function roundMemory(bundle, isOn) {
  const key = `chanson-boggle:${bundle.id}:${bundle.faces.flat().join("")}`;
  const attempt = (action) => {
    try {
      return isOn ? action() : null;
    } catch {
      return null; // Private browsing, or a full store: play on without it.
    }
  };
  return {
    save: (round) =>
      attempt(() => localStorage.setItem(key, JSON.stringify({ version: 1, ...round }))),
    load: () =>
      attempt(() => {
        const { version, deadline, found } = JSON.parse(localStorage.getItem(key));
        const isWhole = Number.isFinite(deadline) && found.every((w) => typeof w === "string");
        return version === 1 && isWhole ? { deadline, found } : null;
      }),
  };
}

function clockText(seconds) {
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function durationText(seconds) {
  return seconds % 60
    ? `${seconds}\u00a0s`
    : `${seconds / 60}\u00a0minute${seconds > 60 ? "s" : ""}`;
}

class BoggleGame {
  constructor(bundle, options) {
    this.bundle = bundle;
    this.options = options;
    this.text = BOGGLE_TEXT[bundle.language === "fr" ? "fr" : "en"];
    this.seconds = bundle.seconds ?? 180;
    this.solution = bundle.solution;
    this.struck = new Set();
    this.written = new Map();
    this.pending = new Map();
    this.path = [];
    this.build();

    const left = options.secondsLeft ?? null;
    const deadline = left === null ? (options.deadline ?? null) : Date.now() + left * 1000;
    this.isHosted = deadline !== null;
    this.memory = roundMemory(bundle, !this.isHosted && options.remember !== false);
    const round = this.isHosted ? { deadline, found: options.found ?? [] } : this.memory.load();
    if (round) this.start(round);
    else this.getReady();
  }

  build() {
    const { bundle, text } = this;
    const gauge = (label, value) => make("div", "gauge", make("small", "", label), value);
    this.clock = make("span", "clock");
    this.clock.setAttribute("role", "timer");
    this.score = make("span", "score");
    this.faces = bundle.faces.flat().map(() => {
      const face = make("button", "face");
      face.type = "button";
      return face;
    });
    this.tray = makeTray(this.faces);
    this.tray.grid.setAttribute("role", "group");
    this.tray.grid.setAttribute("aria-label", text.board);
    this.tray.element.append(makeButton("start", text.start, () => this.startAfresh()));
    listenToTracing(this.tray.grid, bundle.faces.length, {
      isOpen: () => this.phase === "playing",
      path: () => this.path,
      onPath: (path) => this.trace(path),
      onDone: () => this.enter(),
    });
    this.message = make("p", "message");
    this.message.setAttribute("role", "status");
    this.side = make("section", "side");
    const heading = make("div", "heading", make("h1", "", bundle.title));
    if (bundle.author) heading.append(make("p", "", bundle.author));
    this.root = makeRoot(this.options.theme);
    this.root.lang = bundle.language;
    this.root.append(
      make(
        "header",
        "header",
        heading,
        gauge(text.time, this.clock),
        gauge(text.score, this.score),
      ),
      make(
        "div",
        "panes",
        make("section", "play", this.tray.element, this.buildForm(), this.message),
        this.side,
      ),
      make(
        "footer",
        "credits",
        [bundle.erratum, ...(bundle.credits ?? [])].filter(Boolean).join(" · "),
      ),
    );
  }

  buildForm() {
    const { text } = this;
    this.input = make("input", "input");
    const typing = {
      autocomplete: "off",
      autocorrect: "off",
      autocapitalize: "none",
      spellcheck: "false",
    };
    const labels = {
      "aria-label": text.word,
      placeholder: text.word,
      enterkeyhint: "send",
      maxlength: 60,
    };
    for (const [name, value] of Object.entries({ ...typing, ...labels }))
      this.input.setAttribute(name, value);
    this.input.addEventListener("input", () =>
      this.light(pathOf(this.typed(), this.bundle.faces, true) ?? []),
    );
    this.input.addEventListener("keydown", (event) => event.key === "Escape" && this.trace([]));
    const clear = makeButton("clear", "×", () => this.trace([]));
    clear.setAttribute("aria-label", text.clear);
    const form = make("form", "form", this.input, clear, make("button", "enter", text.enter));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      this.enter();
    });
    return form;
  }

  setPhase(phase) {
    this.phase = this.root.dataset.phase = phase;
    const faces = this.bundle.faces.flat();
    for (const [cell, node] of this.faces.entries()) {
      node.textContent = phase === "ready" ? "" : faceLabel(faces[cell]);
      node.disabled = phase !== "playing";
    }
    for (const control of this.input.form.elements) control.disabled = phase !== "playing";
    this.trace([]);
    this.say("");
    this.showWords();
  }

  getReady() {
    this.found = [];
    this.clock.textContent = clockText(this.seconds);
    this.setPhase("ready");
  }

  startAfresh() {
    this.start({ deadline: Date.now() + this.seconds * 1000, found: [] });
    this.remember();
  }

  start({ deadline, found }) {
    this.deadline = Number(deadline);
    this.found = [...new Set(found)];
    this.setPhase("playing");
    this.timer = setInterval(() => this.tick(), 200);
    this.tick();
    this.focus();
  }

  focus() {
    // On a phone, the keyboard would cover the board.
    if (matchMedia("(pointer: fine)").matches) this.input.focus({ preventScroll: true });
  }

  remember() {
    this.memory.save({ deadline: this.deadline, found: this.found });
  }

  tick() {
    const left = Math.max(0, Math.ceil((this.deadline - Date.now()) / 1000));
    this.clock.textContent = clockText(left);
    this.clock.classList.toggle("is-short", left > 0 && left <= 15);
    if (left === 0) this.finish();
  }

  typed() {
    return gridSpelling(this.input.value, this.bundle.alphabet);
  }

  light(path) {
    this.path = path;
    this.tray.show(path);
  }

  trace(path) {
    const faces = this.bundle.faces.flat();
    this.input.value = path.map((cell) => faces[cell]).join("");
    this.light(path);
  }

  say(message, tone = "") {
    this.message.textContent = message;
    this.message.dataset.tone = tone;
  }

  display(word) {
    return this.solution?.display?.[word] ?? this.written.get(word) ?? word.toLowerCase();
  }

  faultOf(word) {
    if (!wordPoints(word)) return this.text.short;
    if (this.found.includes(word) || this.pending.has(word)) return this.text.twice;
    if (!pathOf(word, this.bundle.faces)) return this.text.absent;
    return this.solution && !this.solution.words.includes(word) ? this.text.unknown : null;
  }

  enter() {
    const word = this.typed();
    this.tick(); // A sleeping tab's timer may be late.
    if (!word || this.phase !== "playing") return;
    this.trace([]);
    this.focus();
    const fault = this.faultOf(word);
    if (fault) this.refuse(word, fault);
    else if (!this.options.onWord) this.accept(word);
    else
      this.pending.set(
        word,
        this.ask(word).finally(() => this.pending.delete(word)),
      );
  }

  async ask(word) {
    try {
      const verdict = await this.options.onWord(word);
      if (verdict?.display) this.written.set(word, verdict.display);
      if (verdict?.accepted === false) this.refuse(word, verdict.message ?? this.text.unknown);
      else this.accept(word);
    } catch {
      this.refuse(word, this.text.unsent);
      if (this.phase === "playing" && !this.input.value) this.input.value = word;
    }
  }

  refuse(word, reason) {
    this.say(`${word}${this.text.colon}${reason}`, "bad");
  }

  accept(word) {
    this.found.push(word);
    this.remember();
    this.say(`${this.display(word)}  +${wordPoints(word)}`, "good");
    this.showWords();
  }

  async finish() {
    if (this.phase !== "playing") return;
    clearInterval(this.timer);
    this.clock.classList.remove("is-short");
    this.deadline = Math.min(this.deadline, Date.now());
    this.remember();
    this.setPhase("over");
    await Promise.all(this.pending.values());
    if (this.isDestroyed) return;
    this.say(`${this.text.over}. ${this.text.showPath}`);
    const result = await this.options.onEnd?.({
      words: [...this.found],
      score: totalPoints(this.found),
    });
    if (result) this.showResult(result);
  }

  showResult({ solution, struck }) {
    this.solution = solution ?? this.solution;
    this.struck = new Set(struck ?? this.struck);
    this.showWords();
  }

  chip(word) {
    if (this.phase === "playing") {
      return make("span", "chip", this.display(word), make("small", "", String(wordPoints(word))));
    }
    const chip = makeButton("chip", this.display(word), () => {
      this.side.querySelector(".is-chosen")?.classList.remove("is-chosen");
      chip.classList.add("is-chosen");
      this.light(pathOf(word, this.bundle.faces) ?? []);
      this.say(`${this.display(word)}${this.text.colon}${this.text.points(wordPoints(word))}`);
    });
    if (this.struck.has(word)) {
      chip.classList.add("is-struck");
      chip.title = this.text.struck;
    }
    return chip;
  }

  showWords() {
    const counted = this.found.filter((word) => !this.struck.has(word));
    this.score.textContent = totalPoints(counted);
    const panels = {
      ready: () => this.rulesPanel(),
      playing: () => [this.foundPanel(), this.stopButton()],
      over: () => [this.resultPanel(counted), this.foundPanel(), ...this.missedPanel()],
    };
    this.side.replaceChildren(...panels[this.phase]());
  }

  rulesPanel() {
    const steps = [["3–4", 3], ["5", 5], ["6", 6], ["7", 7], ["8+", 8]];
    const scale = steps.map(([label, length]) =>
      make("div", "", make("b", "", String(POINTS_BY_LENGTH[length])), make("small", "", this.text.letters(label))),
    );
    const rules = make("p", "rules", this.text.rules(durationText(this.seconds)));
    return [rules, make("h2", "", this.text.scale), make("div", "scale", ...scale)];
  }

  foundPanel() {
    const heading = make("h2", "", this.text.found, make("small", "", String(this.found.length)));
    const chips = [...this.found].reverse().map((word) => this.chip(word));
    return make("div", "found", heading, make("div", "chips", ...chips));
  }

  stopButton() {
    const stop = makeButton("stop", this.text.stop, () => {
      if (stop.textContent === this.text.sure) this.finish();
      else stop.textContent = this.text.sure;
    });
    return stop;
  }

  resultPanel(counted) {
    const { text, solution } = this;
    const total = `${text.points(totalPoints(counted))}, ${text.words(counted.length)}`;
    const lines = make("div", "", make("strong", "", total));
    if (solution) {
      const whole = [text.words(solution.words.length), text.points(totalPoints(solution.words))];
      lines.append(make("p", "", text.outOf(...whole)));
    }
    const again = this.isHosted ? [] : [makeButton("again", text.again, () => this.startAfresh())];
    return make("div", "result", lines, ...again);
  }

  missedPanel() {
    const { text, solution } = this;
    if (!solution) return [];
    const hidden = new Set([...this.found, ...(solution.unlisted ?? [])]);
    const missed = solution.words.filter((word) => !hidden.has(word));
    const familiar = new Set(solution.familiar?.length ? solution.familiar : missed);
    const rows = (words) => makeWordRows(words, (word) => this.chip(word), text);
    const heading = make("h2", "", text.missed, make("small", "", String(missed.length)));
    const panel = make("div", "missed", heading, ...rows(missed.filter((w) => familiar.has(w))));
    const rarer = missed.filter((word) => !familiar.has(word));
    if (rarer.length)
      panel.append(make("h2", "", text.rarer), make("div", "rarer", ...rows(rarer)));
    if (!missed.length) panel.append(make("p", "", text.none));
    return [panel];
  }

  destroy() {
    this.isDestroyed = true;
    clearInterval(this.timer);
    this.root.remove();
  }
}

/**
 * Play a Boggle bundle inside `element`. The options are listed in docs/boggle.md.
 * Without `bundle.solution`, the answer of `options.onWord` decides which words count.
 */
export function mountBoggle(element, bundle, options = {}) {
  if (bundle?.format !== "chanson-bundle" || bundle.kind !== "boggle") {
    throw new Error("This is not a Boggle bundle.");
  }
  if (bundle.version > BOGGLE_BUNDLE_VERSION) {
    throw new Error(`This bundle has format version ${bundle.version}; this player reads up to version ${BOGGLE_BUNDLE_VERSION}.`);
  }
  const game = new BoggleGame(bundle, options);
  element.replaceChildren(game.root);
  if (game.phase === "playing") game.focus();
  return {
    finish: () => game.finish(),
    showResult: (result) => game.showResult(result),
    destroy: () => game.destroy(),
  };
}
