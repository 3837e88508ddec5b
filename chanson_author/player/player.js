// The télégrille player: one module, no imports, no requests. See docs/player.md.
// In order: wording, the game (no DOM), saved progress, the keyboard, the view, mountPlayer.

const BUNDLE_VERSION = 1;
const PROGRESS_VERSION = 1;
const BLANK = " ";
const ANSWERS = "answers";
const EXCERPT = "excerpt";
const NARROW_PX = 760; // Below this width the two sides take turns.
const SMALLEST_CELL_PX = 21; // Below this size the excerpt leaves its grid and wraps like text.
const BLOCK_CELLS = 400; // An excerpt longer than this is drawn in several blocks.

const WORDING = {
  en: {
    kind: "Acrostic", answers: "Clues", excerpt: "Excerpt", by: "by", erratum: "Erratum:",
    help: "How to play", check: "Check", reveal: "Reveal", restart: "Start over",
    letter: "This letter", word: "This word", all: "The whole puzzle",
    previous: "Previous clue", next: "Next clue", blank: "blank", wrong: "wrong", revealed: "revealed",
    yes: "Yes", cancel: "Cancel", start: "Play", retry: "Try again",
    askRestart: "Erase all your letters?", askReveal: "Reveal the whole puzzle?",
    initials: "The first letters spell", solved: "Solved!", shown: "The solution",
    clip: "Watch the clip", writers: "Written by", filled: "Letters filled",
    notYet: "Every box is filled, but at least one letter is wrong.",
    noJudge: "Every box is filled. This copy of the puzzle can’t tell whether it is right.",
    unsaved: "This browser isn’t saving your letters.",
    newerSave: "Your saved letters come from a newer player. They are kept, but not used here.",
    mistakes: (n) => (n ? `${n} wrong ${n > 1 ? "letters" : "letter"}, struck through.` : "No mistake so far."),
    place: (clue, at, length) => `Clue ${clue}, letter ${at} of ${length}`,
    inExcerpt: (at, length) => `Excerpt, letter ${at} of a word of ${length}`,
    steps: [
      ["Answer the clues.", "Choose a box and type. Accents and spaces look after themselves."],
      ["Watch the song appear.", "Each letter is copied to the excerpt: box B16 goes to row B, column 16."],
      ["Work both ways.", "Guess a word of the excerpt, and its letters go back to the answers. A thick bar is an apostrophe or a hyphen."],
    ],
    legend: ["where you type", "its twin", "the rest of the word"],
    keys: "Arrows move · Tab: next word · Enter: other side · Esc: leave the grid",
  },
  fr: {
    kind: "Télégrille", answers: "Définitions", excerpt: "Extrait", by: "par", erratum: "Erratum\u00a0:",
    help: "Règles", check: "Vérifier", reveal: "Révéler", restart: "Recommencer",
    letter: "Cette lettre", word: "Ce mot", all: "Toute la grille",
    previous: "Définition précédente", next: "Définition suivante", blank: "vide", wrong: "fausse", revealed: "révélée",
    yes: "Oui", cancel: "Annuler", start: "Jouer", retry: "Réessayer",
    askRestart: "Effacer toutes vos lettres\u00a0?", askReveal: "Révéler toute la grille\u00a0?",
    initials: "Les initiales forment", solved: "Bravo\u00a0!", shown: "La solution",
    clip: "Voir le clip", writers: "Écrite par", filled: "Lettres placées",
    notYet: "La grille est pleine, mais au moins une lettre est fausse.",
    noJudge: "La grille est pleine. Cet exemplaire ne peut pas dire si elle est juste.",
    unsaved: "Ce navigateur n’enregistre pas vos lettres.",
    newerSave: "Vos lettres viennent d’une version plus récente du jeu. Elles sont gardées, mais pas reprises ici.",
    mistakes: (n) => (n ? `${n} ${n > 1 ? "lettres fausses, barrées" : "lettre fausse, barrée"}.` : "Aucune erreur pour l’instant."),
    place: (clue, at, length) => `Définition ${clue}, lettre ${at} sur ${length}`,
    inExcerpt: (at, length) => `Extrait, lettre ${at} d’un mot de ${length}`,
    steps: [
      ["Répondez aux définitions.", "Choisissez une case et tapez, sans vous soucier des accents ni des espaces."],
      ["La chanson apparaît.", "Chaque lettre est reportée dans l’extrait\u00a0: la case B16 va ligne B, colonne 16."],
      ["Jouez dans les deux sens.", "Devinez un mot de l’extrait, ses lettres retournent aux réponses. Un trait épais est une apostrophe ou un trait d’union."],
    ],
    legend: ["votre case", "sa jumelle", "le reste du mot"],
    keys: "Flèches\u00a0: se déplacer · Tab\u00a0: mot suivant · Entrée\u00a0: changer de côté · Échap\u00a0: quitter la grille",
  },
};

/** The letters on the board and the cursor. A cell is its index in the excerpt. */
class Game {
  constructor(bundle) {
    this.bundle = bundle;
    const indexOf = new Map(bundle.cells.map((cell, index) => [cell.code, index]));
    const excerptWords = [[]];
    bundle.cells.forEach((cell, index) => {
      excerptWords.at(-1).push(index);
      if (cell.after === "space" && index < bundle.cells.length - 1) excerptWords.push([]);
    });
    this.words = {
      [ANSWERS]: bundle.entries.map((entry) => entry.cells.map((code) => indexOf.get(code))),
      [EXCERPT]: excerptWords,
    };
    this.wordOf = { [ANSWERS]: [], [EXCERPT]: [] };
    for (const side of [ANSWERS, EXCERPT]) {
      this.words[side].forEach((cells, word) => cells.forEach((cell) => (this.wordOf[side][cell] = word)));
    }
    this.order = { [ANSWERS]: this.words[ANSWERS].flat(), [EXCERPT]: excerptWords.flat() };
    this.truth = bundle.solution ? [...bundle.solution.letters] : null;
    this.playable = new Set(bundle.alphabet.letters);
    this.clear();
  }

  clear() {
    this.letters = this.bundle.cells.map(() => BLANK);
    this.wrong = new Set();
    this.revealed = new Set();
    this.side = ANSWERS;
    this.cell = this.order[ANSWERS][0];
  }

  get text() {
    return this.letters.join("");
  }

  word(side = this.side) {
    return this.words[side][this.wordOf[side][this.cell]];
  }

  /** The playable letters of typed text. An accent is dropped unless the alphabet keeps it. */
  fold(text) {
    const folds = this.bundle.alphabet.folds ?? {};
    return [...text.normalize("NFC").toUpperCase()].flatMap((typed) => {
      if (this.playable.has(typed)) return [typed];
      return [...(folds[typed] ?? typed.normalize("NFKD"))].filter((letter) => this.playable.has(letter));
    });
  }

  write(cell, letter) {
    if (this.revealed.has(cell) || this.letters[cell] === letter) return;
    this.letters[cell] = letter;
    this.wrong.delete(cell);
  }

  step(by) {
    const order = this.order[this.side];
    this.cell = order[order.indexOf(this.cell) + by] ?? this.cell;
  }

  /** Go to the start of another word. False if there is none that way. */
  stepWord(by, side = this.side) {
    const word = this.words[side][this.wordOf[side][this.cell] + by];
    if (word) [this.side, this.cell] = [side, word[0]];
    return Boolean(word);
  }

  scope(name) {
    return { letter: [this.cell], word: this.word(), all: this.order[EXCERPT] }[name];
  }

  check(cells) {
    const wrong = cells.filter((cell) => ![BLANK, this.truth[cell]].includes(this.letters[cell]));
    wrong.forEach((cell) => this.wrong.add(cell));
    return wrong.length;
  }

  reveal(cells) {
    for (const cell of cells.filter((cell) => this.letters[cell] !== this.truth[cell])) {
      this.write(cell, this.truth[cell]);
      this.revealed.add(cell);
    }
  }
}

/** FNV-1a: recognises an answer in saved progress without spelling it. */
function fingerprint(text) {
  let hash = 0x811c9dc5;
  for (const character of text) hash = Math.imul(hash ^ character.codePointAt(0), 0x01000193);
  return (hash >>> 0).toString(36);
}

/** Progress in the browser. It is kept by answer, so that it outlives a new revision's layout. */
class SavedProgress {
  constructor(game) {
    this.game = game;
    this.key = `chanson:${game.bundle.id}`;
    this.isNewer = false;
    this.marks = game.bundle.entries.map((entry, index) => ({
      clue: fingerprint(`${entry.enumeration}:${entry.clue}`),
      answer: game.bundle.solution && fingerprint(game.bundle.solution.answers[index].letters),
    }));
  }

  load() {
    const saved = readStored(this.key);
    this.isNewer = saved?.version > PROGRESS_VERSION;
    if (saved?.version !== PROGRESS_VERSION || !Array.isArray(saved.answers)) return;
    const { game } = this;
    const unused = saved.answers.filter((old) => typeof old?.typed === "string");
    game.revealed.clear();
    game.words[ANSWERS].forEach((cells, entry) => {
      const { clue, answer } = this.marks[entry];
      const at = unused.findIndex((old) => (answer && old.answer ? old.answer === answer : old.clue === clue));
      if (at < 0) return;
      const [old] = unused.splice(at, 1);
      const typed = [...old.typed];
      cells.forEach((cell, position) => {
        game.write(cell, game.playable.has(typed[position]) ? typed[position] : BLANK);
        if (Array.isArray(old.revealed) && old.revealed.includes(position)) game.revealed.add(cell);
      });
    });
  }

  /** False if the browser refused. */
  save() {
    const { game } = this;
    const answers = game.words[ANSWERS].map((cells, entry) => ({
      ...this.marks[entry],
      typed: cells.map((cell) => game.letters[cell]).join(""),
      revealed: cells.flatMap((cell, position) => (game.revealed.has(cell) ? [position] : [])),
    }));
    return !this.isNewer && writeStored(this.key, { version: PROGRESS_VERSION, answers });
  }
}

function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // Storage is forbidden or damaged: the game starts empty.
  }
}

function writeStored(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/**
 * Turns a text field's changes into letters. Phone keyboards, dead keys and long presses send no
 * usable key events and rewrite what they typed, so the field is compared with its last state.
 */
class Typing {
  constructor(input, game) {
    this.input = input;
    this.game = game;
    this.forget();
  }

  forget() {
    this.trail = [];
    this.input.value = BLANK; // Something to delete, or a phone's Backspace would be silent.
  }

  read() {
    const { game, trail, input } = this;
    if (!input.value && !trail.length) return this.erase();
    const letters = game.fold(input.value);
    while (trail.some(({ letter }, at) => letter !== letters[at])) this.takeBack();
    for (const letter of letters.slice(trail.length)) {
      trail.push({ letter, cell: game.cell });
      game.write(game.cell, letter);
      game.step(1);
    }
    if (!input.value) this.forget();
  }

  takeBack() {
    this.game.cell = this.trail.pop().cell;
    this.game.write(this.game.cell, BLANK);
  }

  /** Backspace: the letter just typed, or else this cell's, or else the one before. */
  erase() {
    const { game } = this;
    if (this.trail.length) {
      this.takeBack();
      this.input.value = BLANK + this.trail.map(({ letter }) => letter).join("");
      return;
    }
    if (game.letters[game.cell] === BLANK || game.revealed.has(game.cell)) game.step(-1);
    game.write(game.cell, BLANK);
    this.forget();
  }
}

/** An element. Strings among the children become text, never markup. */
function make(tag, className, attributes = {}, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.filter(Boolean));
  return node;
}

function button(className, text, onClick, attributes = {}) {
  const node = make("button", className, { type: "button", ...attributes }, text);
  node.addEventListener("click", onClick);
  return node;
}

function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const entryName = (entry) => entry.label || String(entry.number);

/** The two sides and the bar that holds the current clue: draws the game, and changes nothing. */
class Board {
  constructor(game, say) {
    this.game = game;
    this.say = say;
    this.boxes = { [ANSWERS]: [], [EXCERPT]: [] };
    this.groups = { [ANSWERS]: [], [EXCERPT]: [] };
    this.painted = [];
    this.lit = [];
    this.panes = { [ANSWERS]: this.answersPane(), [EXCERPT]: this.excerptPane() };
    this.clue = make("p", "cp-current-clue");
    this.strip = make("div", "cp-strip", { "aria-hidden": "true" });
  }

  box(side, cell) {
    const { code } = this.game.bundle.cells[cell];
    const box = make("span", "cp-box", { "data-side": side, "data-cell": cell, "data-code": code });
    box.append(make("span", "cp-letter"));
    return (this.boxes[side][cell] = box);
  }

  answersPane() {
    const { game } = this;
    const items = game.bundle.entries.map((entry, index) => {
      const boxes = game.words[ANSWERS][index].map((cell) => this.box(ANSWERS, cell));
      let end = 0;
      for (const length of entry.enumeration.slice(0, -1)) boxes[(end += length) - 1].classList.add("cp-gap");
      if (game.bundle.initials) boxes[0].classList.add("cp-initial");
      const group = make("div", "cp-boxes", { role: "img" }, ...boxes);
      group.style.setProperty("--length", boxes.length + entry.enumeration.length / 2);
      this.groups[ANSWERS].push(group);
      const target = { type: "button", tabindex: -1, "data-side": ANSWERS, "data-cell": game.words[ANSWERS][index][0] };
      return make("li", "cp-entry", {}, make("button", "cp-clue", target, ...this.clueParts(entry)), group);
    });
    return make("section", "cp-pane cp-answers", { "aria-label": this.say.answers }, make("ol", "cp-entries", {}, ...items));
  }

  clueParts(entry) {
    const lengths = make("span", "cp-lengths", {}, `(${entry.enumeration.join(",\u00a0")})`);
    return [make("b", "cp-number", {}, entryName(entry)), " ", make("span", "cp-clue-text", {}, entry.clue, " ", lengths)];
  }

  /** The excerpt's words in blocks of whole rows, so that a long one is painted only where seen. */
  excerptBlocks() {
    const { cells } = this.game.bundle;
    const blocks = [];
    for (const word of this.game.words[EXCERPT]) {
      const startsRow = cells[word[0]].row !== cells[word[0] - 1]?.row;
      if (!blocks.length || (startsRow && word[0] - blocks.at(-1)[0][0] >= BLOCK_CELLS)) blocks.push([]);
      blocks.at(-1).push(word);
    }
    return blocks;
  }

  excerptPane() {
    const grids = this.excerptBlocks().map((words) => this.excerptGrid(words));
    this.initials = this.game.bundle.initials && make("b", "cp-spelled");
    const initials = this.initials && make("p", "cp-initials", {}, this.say.initials, " ", this.initials);
    return make("section", "cp-pane cp-excerpt", { "aria-label": this.say.excerpt }, ...grids, initials);
  }

  excerptGrid(words) {
    const { game } = this;
    const { cells, entries, grid: size } = game.bundle;
    const top = cells[words[0][0]].row;
    const grid = make("div", "cp-grid");
    grid.style.setProperty("--columns", size.columns);
    const place = (node, row, column) => {
      node.style.gridArea = `${row - top + 2} / ${column + 2}`;
      return node;
    };
    const ruler = (text, row, column) => grid.append(place(make("span", "cp-ruler", { "aria-hidden": "true" }, text), row, column));
    for (let column = 0; column < size.columns; column++) ruler(String(column + 1), top - 1, column);
    const rowNames = new Map(words.flat().map((cell) => [cells[cell].row, cells[cell].code.replace(/\d+$/, "")]));
    rowNames.forEach((name, row) => ruler(name, row, -1));
    for (const word of words) {
      const boxes = word.map((cell) => {
        const { row, column, after, prefix, suffix } = cells[cell];
        const box = place(this.box(EXCERPT, cell), row, column);
        box.dataset.entry = entryName(entries[game.wordOf[ANSWERS][cell]]);
        box.classList.toggle("cp-bar", after === "bar");
        if (prefix) box.append(make("span", "cp-mark cp-prefix", {}, prefix));
        if (suffix) box.append(make("span", "cp-mark cp-suffix", {}, suffix));
        return box;
      });
      this.groups[EXCERPT].push(grid.appendChild(make("span", "cp-word", { role: "img" }, ...boxes)));
    }
    return grid;
  }

  draw() {
    this.drawLetters();
    this.drawCursor();
    const { game } = this;
    const entry = game.wordOf[ANSWERS][game.cell];
    if (entry !== this.entry) this.clue.replaceChildren(...this.clueParts(game.bundle.entries[entry]));
    this.entry = entry;
    this.drawStrip(this.groups[ANSWERS][entry]);
    if (this.initials) setText(this.initials, game.words[ANSWERS].map(([first]) => game.letters[first].trim() || "·").join(""));
  }

  /** A copy of the current answer's boxes. They stay in place while a finger may be on them. */
  drawStrip(group) {
    if (group !== this.stripSource) this.strip.replaceChildren(group.cloneNode(true));
    this.stripSource = group;
    [...this.strip.firstChild.children].forEach((copy, at) => {
      copy.className = group.children[at].className;
      setText(copy.firstChild, group.children[at].textContent);
    });
  }

  /** Only what changed is touched: an excerpt can have thousands of cells. */
  drawLetters() {
    const { game } = this;
    const stale = { [ANSWERS]: new Set(), [EXCERPT]: new Set() };
    game.letters.forEach((letter, cell) => {
      const [isWrong, isRevealed] = [game.wrong.has(cell), game.revealed.has(cell)];
      const look = `${letter}${+isWrong}${+isRevealed}`;
      if (look === this.painted[cell]) return;
      this.painted[cell] = look;
      for (const side of [ANSWERS, EXCERPT]) {
        const box = this.boxes[side][cell];
        box.firstChild.textContent = letter.trim();
        box.classList.toggle("cp-wrong", isWrong);
        box.classList.toggle("cp-revealed", isRevealed);
        stale[side].add(game.wordOf[side][cell]);
      }
    });
    for (const side of [ANSWERS, EXCERPT]) {
      for (const word of stale[side]) {
        this.groups[side][word].setAttribute("aria-label", game.words[side][word].map((cell) => this.spoken(cell)).join(", "));
      }
    }
  }

  drawCursor() {
    const { game } = this;
    for (const [node, name] of this.lit) node.classList.remove(name);
    const otherSide = game.side === ANSWERS ? EXCERPT : ANSWERS;
    const rest = game.word().filter((cell) => cell !== game.cell);
    this.lit = [
      [this.boxes[game.side][game.cell], "cp-current"],
      [this.boxes[otherSide][game.cell], "cp-twin"],
      [this.boxes[ANSWERS][game.cell].closest(".cp-entry"), "cp-active"],
      ...rest.flatMap((cell) => [ANSWERS, EXCERPT].map((side) => [this.boxes[side][cell], "cp-kin"])),
    ];
    for (const [node, name] of this.lit) node.classList.add(name);
  }

  spoken(cell) {
    const { game, say } = this;
    const state = (game.wrong.has(cell) && say.wrong) || (game.revealed.has(cell) && say.revealed);
    return [game.letters[cell].trim() || say.blank, state].filter(Boolean).join(" ");
  }

  /** Where the cursor is, for a screen reader. */
  whereabouts() {
    const { game, say } = this;
    const [word, entry] = [game.word(), game.bundle.entries[this.entry]];
    const at = word.indexOf(game.cell) + 1;
    const place = game.side === ANSWERS ? say.place(entryName(entry), at, word.length) : say.inExcerpt(at, word.length);
    return `${place}, ${game.bundle.cells[game.cell].code}, ${this.spoken(game.cell)}`;
  }

  /** The excerpt's cell that is drawn nearest above (-1) or below (1) the cursor. */
  cellBeyond(direction) {
    const boxes = this.boxes[EXCERPT];
    const from = boxes[this.game.cell].getBoundingClientRect();
    let best = { cell: this.game.cell, distance: Infinity };
    for (let cell = this.game.cell + direction; boxes[cell]; cell += direction) {
      const { top, left } = boxes[cell].getBoundingClientRect();
      if (Math.abs(top - from.top) < from.height / 2) continue;
      if (Math.abs(top - (best.top ?? top)) > from.height / 2) break;
      const distance = Math.abs(left - from.left);
      if (distance < best.distance) best = { cell, distance, top };
    }
    return best.cell;
  }
}

function tutorialPanel(say, onClose) {
  const steps = say.steps.map(([lead, text]) => make("li", "", {}, make("b", "", {}, lead), " ", text));
  const legend = ["cp-current", "cp-twin", "cp-kin"].map((name, at) =>
    make("span", "cp-key", {}, make("span", `cp-swatch ${name}`), say.legend[at]));
  return make("section", "cp-tutorial", { "aria-label": say.help },
    make("ol", "cp-steps", {}, ...steps),
    make("div", "cp-legend", {}, ...legend, button("cp-primary", say.start, onClose)),
    make("p", "cp-keys", {}, say.keys));
}

function rewardParts(solution, heading, say) {
  const song = solution.song ?? {};
  const artist = [song.artist, song.year].filter(Boolean).join(", ");
  const link = { href: song.clip_url, target: "_blank", rel: "noopener noreferrer" };
  return [
    make("h2", "cp-kicker", {}, heading),
    make("blockquote", "cp-verse", {}, solution.text),
    song.title && make("p", "cp-song", {}, song.title),
    artist && make("p", "cp-artist", {}, artist),
    song.writers && make("p", "cp-aside", {}, `${say.writers} ${song.writers}`),
    solution.initials && make("p", "cp-aside", {}, say.initials, " ", make("b", "", {}, solution.initials)),
    solution.note && make("p", "cp-note", {}, solution.note),
    /^https?:\/\//i.test(song.clip_url) && make("a", "cp-primary cp-clip", link, say.clip),
  ].filter(Boolean);
}

/** Ties the game, its board, the keyboard and the host's hooks together. */
class Player {
  constructor(element, bundle, options) {
    this.options = options;
    const language = (options.language ?? bundle.language).toLowerCase().startsWith("fr") ? "fr" : "en";
    this.say = WORDING[language];
    this.game = new Game(bundle);
    this.board = new Board(this.game, this.say);
    this.progress = options.storage === false ? null : new SavedProgress(this.game);
    this.ending = new AbortController();
    this.build(language);
    this.typing = new Typing(this.input, this.game);
    this.progress?.load();
    [...(options.letters ?? "")].slice(0, bundle.cells.length).forEach((letter, cell) => {
      this.game.write(cell, this.game.playable.has(letter) ? letter : BLANK);
    });
    this.lastText = this.game.text;
    element.append(this.root);
    this.listen();
    this.fit();
    this.showPane(ANSWERS);
    this.draw();
    if (this.progress?.isNewer) this.notify(this.say.newerSave);
    this.judge();
  }

  build(language) {
    const { say, board, game: { bundle } } = this;
    this.input = make("input", "cp-input", {
      type: "text", autocomplete: "off", autocorrect: "off", autocapitalize: "characters", spellcheck: "false", enterkeyhint: "next",
    });
    this.speech = make("p", "cp-unseen", { "aria-live": "polite" });
    this.notice = make("div", "cp-notice", { role: "status" });
    this.count = make("span", "cp-count", { title: say.filled });
    this.reward = make("section", "cp-reward", { hidden: "", tabindex: -1 });
    this.tutorial = tutorialPanel(say, () => {
      this.showTutorial(false);
      this.move(() => {});
    });
    this.helpButton = button("cp-tool", say.help, () => this.showTutorial(this.tutorial.hidden));
    this.tutorial.hidden = !(this.options.tutorial ?? !readStored("chanson-tutorial-seen"));
    this.helpButton.setAttribute("aria-expanded", !this.tutorial.hidden);
    const arrow = (by, label, sign) => button("cp-arrow", sign, () => this.move(() => this.game.stepWord(by, ANSWERS)), { "aria-label": label, tabindex: -1 });
    this.tabs = [ANSWERS, EXCERPT].map((side) => button("cp-tab", say[side], () => this.turnTo(side), { "data-pane": side }));
    this.dock = make("div", "cp-dock", {},
      make("div", "cp-clue-bar", {}, arrow(-1, say.previous, "‹"), board.clue, arrow(1, say.next, "›")),
      board.strip, make("div", "cp-tabs", {}, ...this.tabs), this.notice, this.input);
    const heading = make("div", "cp-heading", {},
      make("p", "cp-kicker", {}, say.kind, bundle.author && make("span", "cp-author", {}, ` ${say.by} ${bundle.author}`)),
      make("h1", "cp-title", {}, bundle.title));
    this.root = make("div", "chanson-player", { lang: language, "data-lm-suppress-shortcuts": "true" },
      make("header", "cp-header", {}, heading, this.toolbar()),
      bundle.erratum && make("p", "cp-erratum", {}, make("b", "", {}, say.erratum), " ", bundle.erratum),
      this.tutorial, this.reward, this.dock,
      make("div", "cp-board", {}, board.panes[ANSWERS], board.panes[EXCERPT]),
      bundle.credits?.length && make("footer", "cp-credits", {}, ...bundle.credits.map((credit) => make("p", "", {}, credit))),
      this.speech);
    this.root.classList.toggle("cp-long", bundle.cells.length > BLOCK_CELLS);
  }

  toolbar() {
    const { say, game } = this;
    const menu = (name, act) => {
      if (!game.truth || game.bundle.options?.[name] === false) return null;
      const items = ["letter", "word", "all"].map((scope) => button("cp-item", say[scope], () => act(scope)));
      return make("details", "cp-menu", {}, make("summary", "cp-tool", {}, say[name]), make("div", "cp-items", {}, ...items));
    };
    const check = (scope) => {
      const mistakes = game.check(game.scope(scope));
      this.notify(say.mistakes(mistakes));
      this.move(() => {});
    };
    const reveal = (scope) => {
      const act = () => this.move(() => game.reveal(game.scope(scope)));
      return scope === "all" ? this.confirm(say.askReveal, act) : act();
    };
    const restart = () => this.confirm(say.askRestart, () => {
      this.setSolution(null);
      this.move(() => game.clear());
    });
    return make("div", "cp-tools", {}, this.count, menu("check", check), menu("reveal", reveal),
      button("cp-tool cp-restart", say.restart, restart), this.helpButton);
  }

  listen() {
    const { root, input, options } = this;
    const on = (target, type, listener) => target?.addEventListener(type, listener, { signal: this.ending.signal });
    on(input, "input", () => this.edit(() => this.typing.read()));
    on(input, "keydown", (event) => this.press(event));
    on(root, "click", (event) => this.point(event));
    // Keeping the focus in the field keeps a phone's keyboard up.
    on(root, "mousedown", (event) => event.target.closest("[data-cell], .cp-dock") && event.preventDefault());
    for (const type of ["keydown", "keypress", "keyup"]) on(root, type, (event) => event.stopPropagation());
    on(root, "keydown", (event) => event.key === "Escape" && this.closeMenus());
    on(document, "click", (event) => this.closeMenus(event.target.closest?.("summary")?.parentNode));
    on(window, "storage", (event) => {
      if (event.key !== this.progress?.key || this.solution) return;
      this.progress.load(); // Another tab played: don't overwrite its letters with stale ones.
      this.lastText = this.game.text;
      this.draw();
      this.judge();
    });
    on(window.visualViewport, "scroll", () => this.followViewport());
    on(window.visualViewport, "resize", () => {
      this.followViewport();
      if (input.matches(":focus")) this.scrollToCursor();
    });
    const dark = matchMedia("(prefers-color-scheme: dark)");
    const paint = () => root.classList.toggle("cp-dark", options.theme === "dark" || (options.theme === "auto" && dark.matches));
    on(dark, "change", paint);
    paint();
    this.resizing = new ResizeObserver(() => requestAnimationFrame(() => this.fit()));
    this.resizing.observe(root);
  }

  closeMenus(except) {
    for (const menu of this.root.querySelectorAll(".cp-menu")) if (menu !== except) menu.open = false;
  }

  fit() {
    const { root, board } = this;
    if (!root.clientWidth) return;
    this.isNarrow = root.clientWidth < NARROW_PX;
    root.classList.toggle("cp-narrow", this.isNarrow);
    const cell = Math.floor((board.panes[EXCERPT].clientWidth - 40) / this.game.bundle.grid.columns);
    const flows = this.isNarrow || cell < SMALLEST_CELL_PX;
    root.classList.toggle("cp-flow", flows);
    board.panes[EXCERPT].style.setProperty("--cell", `${flows ? 30 : Math.min(cell, 44)}px`);
  }

  /** With its keyboard up, iOS slides the visible part of the page out from under sticky bars. */
  followViewport() {
    const { offsetTop, scale } = window.visualViewport;
    this.dock.style.setProperty("--slide", `${scale > 1.01 ? 0 : offsetTop}px`);
  }

  showTutorial(isShown) {
    this.tutorial.hidden = !isShown;
    this.helpButton.setAttribute("aria-expanded", isShown);
    if (!isShown) writeStored("chanson-tutorial-seen", true);
  }

  showPane(side) {
    this.root.dataset.pane = this.pane = side;
    for (const tab of this.tabs) tab.setAttribute("aria-pressed", tab.dataset.pane === side);
  }

  turnTo(side) {
    this.showPane(side);
    this.move(() => (this.game.side = side), { focus: false });
  }

  point(event) {
    const target = event.target.closest("[data-cell]");
    if (!target) return;
    this.move(() => Object.assign(this.game, { side: target.dataset.side, cell: Number(target.dataset.cell) }));
  }

  press(event) {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey) return;
    const { game } = this;
    const climb = (by) => {
      if (game.side === EXCERPT) return (game.cell = this.board.cellBeyond(by));
      const at = game.word().indexOf(game.cell);
      if (game.stepWord(by)) game.cell = game.word()[at] ?? game.word().at(-1);
    };
    const move = {
      ArrowLeft: () => game.step(-1),
      ArrowRight: () => game.step(1),
      ArrowUp: () => climb(-1),
      ArrowDown: () => climb(1),
      Home: () => (game.cell = game.word()[0]),
      End: () => (game.cell = game.word().at(-1)),
      Delete: () => this.solution || game.write(game.cell, BLANK),
    }[event.key];
    if (move) this.move(move);
    else if (event.key === "Backspace") this.edit(() => this.typing.erase());
    else if (event.key === "Enter") this.turnTo(game.side === ANSWERS ? EXCERPT : ANSWERS);
    else if (event.key === "Escape") this.helpButton.focus();
    // Past the first or last word, Tab leaves the grid as it would any field.
    else if (event.key === "Tab" && game.stepWord(event.shiftKey ? -1 : 1)) this.move(() => {});
    else return;
    event.preventDefault();
  }

  /** Any change that is not typing: it ends the run of letters that Backspace takes back. */
  move(change, { focus = true } = {}) {
    change();
    this.typing.forget();
    if (focus && !this.solution) this.input.focus({ preventScroll: true });
    this.update();
  }

  edit(change) {
    if (this.solution) return this.typing.forget();
    change();
    this.update();
  }

  update() {
    const { text } = this.game;
    const hasChanged = text !== this.lastText;
    this.lastText = text;
    if (hasChanged || this.isAsking) this.notify("");
    this.draw();
    this.speak();
    if (!this.solution) this.scrollToCursor();
    if (!hasChanged) return;
    if (this.progress && !this.progress.save() && !this.hasWarned) {
      this.hasWarned = true;
      this.notify(this.say.unsaved);
    }
    this.options.onChange?.(text);
    this.judge();
  }

  draw() {
    const { letters } = this.game;
    this.board.draw();
    setText(this.count, `${letters.filter((letter) => letter !== BLANK).length} / ${letters.length}`);
    this.input.setAttribute("aria-label", `${this.board.clue.textContent}. ${this.board.whereabouts()}`);
  }

  /** The clue is read out once, on arriving in its answer. */
  speak() {
    const { board } = this;
    const clue = this.game.side === ANSWERS && board.entry !== this.spokenEntry ? `${board.clue.textContent}. ` : "";
    this.spokenEntry = board.entry;
    setText(this.speech, clue + board.whereabouts());
  }

  scrollToCursor() {
    const { board, game } = this;
    const spot = (side) => {
      const box = board.boxes[side][game.cell];
      return box.closest(".cp-entry") ?? box;
    };
    if (!this.isNarrow) {
      for (const side of [ANSWERS, EXCERPT]) {
        const [pane, inner] = [board.panes[side], spot(side)].map((node) => node.getBoundingClientRect());
        board.panes[side].scrollTop += Math.min(inner.top - pane.top - 24, 0) || Math.max(inner.bottom - pane.bottom + 24, 0);
      }
    }
    const view = window.visualViewport ?? { offsetTop: 0, height: innerHeight };
    const target = spot(this.isNarrow ? this.pane : game.side);
    const underKeyboard = Math.max(innerHeight - view.offsetTop - view.height, 0);
    target.style.scrollMargin = `${view.offsetTop + this.dock.offsetHeight + 8}px 0 ${underKeyboard + 8}px`;
    target.scrollIntoView({ block: "nearest" });
  }

  notify(text, ...buttons) {
    this.isAsking = false;
    this.notice.replaceChildren(...(text ? [make("span", "", {}, text), ...buttons] : []));
  }

  confirm(question, act) {
    const cancel = button("cp-tool", this.say.cancel, () => this.move(() => {}));
    this.notify(question, button("cp-primary", this.say.yes, act), cancel);
    this.isAsking = true;
    cancel.focus();
  }

  async judge() {
    const { game, say, options } = this;
    const { text } = game;
    if (this.solution || text.includes(BLANK)) return;
    if (!game.truth && !options.judge) return this.notify(say.noJudge);
    const isCurrent = () => !this.ending.signal.aborted && !this.solution;
    let solution;
    try {
      solution = options.judge ? await options.judge(text) : text === game.truth.join("") && game.bundle.solution;
    } catch (error) {
      if (isCurrent() && text === game.text) this.notify(error.message, button("cp-tool", say.retry, () => this.judge()));
      return;
    }
    if (!isCurrent()) return;
    if (solution) this.finish(solution, text);
    else if (text === game.text) this.notify(say.notYet);
  }

  finish(solution, text) {
    const hadFocus = this.root.matches(":focus-within");
    this.game.letters = [...text]; // Keys may have been pressed while a server was judging.
    this.lastText = text;
    this.notify("");
    this.setSolution(solution);
    this.draw();
    this.progress?.save();
    if (hadFocus) {
      this.reward.focus({ preventScroll: true });
      this.reward.scrollIntoView({ block: "center" });
    }
    this.options.onComplete?.(solution);
  }

  setSolution(solution) {
    const { game, say } = this;
    const heading = game.revealed.size > game.letters.length / 2 ? say.shown : say.solved;
    this.solution = solution;
    this.root.classList.toggle("cp-solved", Boolean(solution));
    this.reward.hidden = !solution;
    this.reward.replaceChildren(...(solution ? rewardParts(solution, heading, say) : []));
    if (solution) this.tutorial.hidden = true;
  }

  destroy() {
    this.ending.abort();
    this.resizing.disconnect();
    this.root.remove();
  }
}

/** Show a télégrille bundle inside `element`. The options are listed in docs/player.md. */
export function mountPlayer(element, bundle, options = {}) {
  if (bundle?.format !== "chanson-bundle" || bundle.kind !== "telegrille") {
    throw new Error("This is not a télégrille bundle.");
  }
  if (bundle.version > BUNDLE_VERSION) {
    throw new Error(`This bundle has format version ${bundle.version}; this player reads up to version ${BUNDLE_VERSION}.`);
  }
  const player = new Player(element, bundle, options);
  return { letters: () => player.game.text, destroy: () => player.destroy() };
}
