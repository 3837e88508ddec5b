// The card of ways to change the list, or of why there is none.

import { h, heading, icon, named } from "./kit.js";

function choice({ added, removed, quality }, index, subject, panel) {
  const leaves = ({ word, is_written: isWritten }, at) => [at > 0 && ", ", word, isWritten && " (your clue is kept)"];
  const cost = removed.length ? [subject ? "Also replaces " : "Replaces ", removed.map(leaves)] : "No other word changes";
  const content = [
    h(".cb-choice-words", added.map(({ word, clue }) => h("b.cb-word", { title: clue }, word)), !added.length && h("b", "Nothing new")),
    h("span.cb-choice-quality", { title: "The list's quality with this change" }, quality.toFixed(1)),
    h("small", cost),
  ];
  const [point, leave] = [index, null].map((pointedAt) => () => panel.set({ pointedAt }));
  return panel.button(".cb-choice", content, "take", { index }, { onmouseenter: point, onfocus: point, onmouseleave: leave, onblur: leave });
}

function noCover({ reasons, rules, nearest, leftover }) {
  return [
    reasons.map((reason) => h("p.cb-reason", reason)),
    rules.length > 0 && h("p", h("span.cb-label", "Rules at fault"), rules.join(" + ")),
    nearest.length > 0 && h("p.cb-small", h("span.cb-label", leftover ? `The nearest list, which leaves ${leftover}` : "The nearest list, bending those rules"), nearest.join(" ")),
  ];
}

export function offersCard(offers, panel) {
  const shown = JSON.stringify(offers);
  if (shown !== panel.local.offers) {
    Object.assign(panel.local, { offers: shown, pointedAt: null });
    // New offers may land in a part of the panel that is scrolled out of sight.
    if (offers) queueMicrotask(() => panel.element.querySelector(".cb-offers, .cb-no-cover")?.scrollIntoView({ block: "nearest" }));
  }
  if (!offers) return null;
  const close = panel.button(".cb-icon-button", icon("close"), "close_offers", {}, named("Close"));
  if (offers.no_cover) {
    const title = offers.no_cover.is_proven ? "No list can use these letters" : "No list was found";
    return h("section.cb-card.cb-no-cover", { role: "alert" }, heading(title, close), noCover(offers.no_cover));
  }
  return h("section.cb-card.cb-offers", heading(offers.title, close), offers.choices.map((one, index) => choice(one, index, offers.subject, panel)));
}
