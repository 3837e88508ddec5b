// What the panels share: describing elements, patching them in place, and talking to the kernel.
// A refresh never replaces an element that is still wanted, so focus, caret and scroll stay put.

const PAUSE_MS = 250; // Typing is sent after a pause this long.
const PATIENCE_MS = 10000;
const UPLOAD_BYTES = 5 * 2 ** 20;
const PROPERTIES = new Set(["value", "checked", "disabled", "selected"]);
const ICONS = {
  undo: "M9 14 4 9l5-5M4 9h10.5a5.5 5.5 0 0 1 0 11H11",
  redo: "m15 14 5-5-5-5M20 9H9.5a5.5 5.5 0 0 0 0 11H13",
  check: "m5 12.5 4.5 4.5L19 7.5",
  close: "M6 6l12 12M18 6 6 18",
  up: "m6 15 6-6 6 6",
  down: "m6 9 6 6 6-6",
  arrow: "M4 12h15m-6-6 6 6-6 6",
  download: "M12 4v11m-5-5 5 5 5-5M5 20h14",
};

/** Describe an element. `h("p.note", {title}, "text")`: strings are always text, never markup. */
export function h(selector, props, ...children) {
  const [tag, ...classes] = selector.split(".");
  const isProps = props?.constructor === Object && !props.tag;
  const { key, class: more, ...rest } = isProps ? props : {};
  const listed = (isProps ? children : [props, ...children]).flat(Infinity);
  return {
    tag: tag || "div",
    key: key ?? selector,
    props: { class: [...classes, more].filter(Boolean).join(" ") || null, ...rest },
    children: listed.filter((child) => child != null && child !== false && child !== ""),
  };
}

function patchChildren(parent, wanted) {
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(node.described?.key, [...(spare.get(node.described?.key) ?? []), node]);
  const nodes = wanted.map((child) => patch(spare.get(child.key)?.shift(), child));
  for (const node of [...spare.values()].flat()) node.remove();
  nodes.forEach((node, index) => {
    // Moving the focused element would blur it, so its neighbours move instead.
    while (node.parentNode === parent && node.contains(document.activeElement) && parent.childNodes[index] !== node) {
      parent.append(parent.childNodes[index]);
    }
    if (parent.childNodes[index] !== node) parent.insertBefore(node, parent.childNodes[index] ?? null);
  });
}

function patch(old, wanted) {
  if (!wanted.tag) {
    const text = old ?? document.createTextNode("");
    if (text.data !== String(wanted)) text.data = wanted;
    return text;
  }
  const isDrawn = wanted.tag === "svg" || wanted.tag === "path";
  const node = old ?? (isDrawn ? document.createElementNS("http://www.w3.org/2000/svg", wanted.tag) : document.createElement(wanted.tag));
  const before = node.described?.props ?? {};
  node.described = wanted;
  if (!wanted.props.own) patchChildren(node, wanted.children);
  for (const name of Object.keys({ ...before, ...wanted.props })) {
    const value = wanted.props[name];
    if (name === "own") value?.(node); // It manages its own children.
    else if (name.startsWith("on")) node[name] = value;
    else if (PROPERTIES.has(name)) {
      if (node[name] !== value) node[name] = value;
    } else if (value === before[name]) continue;
    else if (name === "style") node.style.cssText = value ?? "";
    else if (value == null || value === false) node.removeAttribute(name);
    else node.setAttribute(name, value === true ? "" : value);
  }
  return node;
}

/** One view of one panel. `local` is for what only this page needs to know, such as an open tab. */
class Panel {
  constructor(model, element, draw) {
    Object.assign(this, { model, element, draw, local: {}, typed: new Map(), awaited: new Map(), isCutOff: false });
    this.name = Math.random().toString(36).slice(2);
    this.sent = 0;
  }

  get state() {
    return this.model.get("state");
  }

  render() {
    // Removing a focused field blurs it, which asks for a render in the middle of this one.
    if (this.isRendering) return queueMicrotask(() => this.render());
    const { state } = this;
    if (state.sheet === undefined) return;
    if (state.sheet !== this.sheet) {
      this.sheet = state.sheet;
      this.local = {};
      this.typed.clear();
    }
    const cutOff = "The kernel is not answering, so your last change may not be saved. If it was restarted, run this cell again.";
    this.isRendering = true;
    try {
      const body = state.fault ? notice(state.fault) : this.draw(state, this);
      patchChildren(this.element, [this.isCutOff && h(".cb-cut-off", { role: "alert" }, cutOff), body].flat().filter(Boolean));
    } finally {
      this.isRendering = false;
    }
  }

  set(changes) {
    Object.assign(this.local, changes);
    this.render();
  }

  send(command, args = {}, { buffers = [], then } = {}) {
    const token = `${this.name}-${++this.sent}`;
    const cutOff = () => {
      this.isCutOff = true;
      this.render();
    };
    this.awaited.set(token, { timer: setTimeout(cutOff, PATIENCE_MS), then });
    try {
      this.model.send({ do: command, args, token, sheet: this.sheet }, undefined, buffers);
    } catch {
      cutOff();
    }
  }

  hear({ token, refusal }) {
    const awaited = this.awaited.get(token);
    if (!awaited) return;
    this.awaited.delete(token);
    clearTimeout(awaited.timer);
    this.isCutOff = false;
    awaited.then?.(refusal);
    this.render();
  }

  /** A button that sends a command. */
  button(selector, label, command, args = {}, props = {}) {
    return h(`button${selector}`, { type: "button", onclick: () => this.send(command, args), ...props }, label);
  }

  /**
   * A text field whose `value` lives in the kernel. What was typed outranks that value until the
   * kernel has taken it and the field is left, or until something else, such as undo, changes it.
   */
  field(selector, value, command, args = {}, { lazy = false, onEnter, ...props } = {}) {
    const id = JSON.stringify([command, args]);
    let entry = this.typed.get(id);
    if (entry?.isTaken) {
      entry.base ??= value;
      if (entry.isFinal || entry.base !== value) entry = void this.typed.delete(id);
    }
    const commit = (isFinal) => {
      const current = this.typed.get(id);
      if (!current || current.isFinal) return;
      clearTimeout(current.timer);
      const sent = { text: current.text, isFinal };
      this.typed.set(id, sent);
      const then = (refusal) => Object.assign(sent, { isTaken: !refusal, refusal: isFinal && refusal });
      this.send(command, { ...args, text: sent.text, final: isFinal }, { then });
    };
    const input = h(selector, {
      value: entry?.text ?? value ?? "",
      autocomplete: "off",
      "aria-invalid": entry?.refusal ? "true" : null,
      oninput: ({ target }) => {
        clearTimeout(this.typed.get(id)?.timer);
        this.typed.set(id, { text: target.value, timer: lazy ? null : setTimeout(commit, PAUSE_MS, false) });
      },
      onblur: () => commit(true),
      onkeydown: (event) => {
        if (event.key !== "Enter" || event.isComposing || (event.target.tagName === "TEXTAREA" && !onEnter)) return;
        event.preventDefault();
        commit(true);
        onEnter?.(event.target);
      },
      ...props,
    });
    return [input, entry?.refusal && h(".cb-problem.cb-error", { role: "alert" }, entry.refusal)];
  }

  /** A text field whose value stays in the page until its form is sent. */
  localField(selector, name, props = {}) {
    return h(selector, { value: this.local[name] ?? "", autocomplete: "off", oninput: ({ target }) => this.set({ [name]: target.value }), ...props });
  }

  upload(label, accept) {
    const onchange = async ({ target }) => {
      const [file] = target.files;
      if (!file) return;
      const isTooBig = file.size > UPLOAD_BYTES;
      this.set({ uploadProblem: isTooBig && `${file.name} is too big: the limit is ${UPLOAD_BYTES / 2 ** 20} MB.` });
      if (!isTooBig) this.send("upload", { name: file.name }, { buffers: [await file.arrayBuffer()] });
      target.value = "";
    };
    return [
      h("label.cb-button", label, h("input.cb-unseen", { type: "file", accept, onchange })),
      this.local.uploadProblem && h("span.cb-problem.cb-error", { role: "alert" }, this.local.uploadProblem),
    ];
  }
}

/** The anywidget module for a panel that `draw(state, panel)` describes. */
export function widget(draw, onRemove) {
  return {
    render({ model, el }) {
      const panel = new Panel(model, el, draw);
      const render = () => panel.render();
      const hear = () => panel.hear(model.get("reply"));
      el.classList.add("cb-panel");
      el.dataset.lmSuppressShortcuts = "true"; // Or typing would run the notebook's shortcuts.
      el.onkeydown = (event) => event.stopPropagation(); // Or Lab would swallow line breaks and Ctrl-Z.
      model.on("change:state", render);
      model.on("change:reply", hear);
      render();
      return () => {
        model.off("change:state", render);
        model.off("change:reply", hear);
        onRemove?.(panel);
      };
    },
  };
}

export const icon = (name) => h("svg.cb-icon", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: ICONS[name] }));
export const named = (name) => ({ title: name, "aria-label": name });
export const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
export const sentence = (text) => `${text[0].toUpperCase()}${text.slice(1)}.`;
export const labelled = (label, control, selector = "") => h(`label.cb-field${selector}`, { key: label }, h("span.cb-label", label), control);
export const empty = (title, text, ...more) => h(".cb-empty", h("h3", title), h("p", text), more);
export const heading = (title, ...more) => h(".cb-heading", h("h3", title), more);

export function notice({ text, level, details }) {
  return h(".cb-message", { class: `cb-${level}`, role: level === "error" ? "alert" : null }, text, details && h("details", h("summary", "Details"), h("pre", details)));
}

export function select(value, options, choose) {
  const listed = Object.entries(options).map(([name, label]) => h("option", { key: name, value: name }, label));
  return h("select.cb-input", { value, onchange: ({ target }) => choose(target.value) }, listed);
}

export function segments(label, value, options, choose) {
  const one = ([name, text]) => h("button", { type: "button", key: name, "aria-pressed": String(name === value), onclick: () => choose(name) }, text);
  return h(".cb-segments", { role: "group", "aria-label": label }, Object.entries(options).map(one));
}

export function checkbox(checked, choose, props = {}) {
  return h("input.cb-checkbox", { type: "checkbox", checked, onchange: ({ target }) => choose(target.checked), ...props });
}
