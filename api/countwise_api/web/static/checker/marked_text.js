// The text with its changes in place and its nouns to click. It is one stop for the Tab key.

import { fill, h } from "../dom.js";
import { overlap, shownOf, spliced } from "./decisions.js";

const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

/** A change as struck and added words, with their spaces outside the marks. */
export function changeMarks({ original, replacement }) {
  const [old, added] = [original.trim(), replacement.trim()];
  const [, before, after] = (added ? replacement : original).match(/^(\s*).*?(\s*)$/s);
  const [struck, put] = [old ? h("del", {}, old) : null, added ? h("ins", {}, added) : null];
  return [before, struck, old && added ? " " : null, put, after];
}

export function markedText(decisions, { onGroup, onNoun }) {
  const element = h("div", {
    class: "marked prose",
    lang: "en",
    role: "group",
    "aria-label": "The text. Arrow keys move between its changes and nouns.",
    onkeydown,
    onfocusin: ({ target }) => makeTabStop(target),
  });
  const targets = () => [...element.querySelectorAll('[role="button"]')];

  function makeTabStop(target) {
    if (!target || target === element) return;
    element.querySelector('[tabindex="0"]')?.setAttribute("tabindex", -1);
    target.tabIndex = 0;
  }

  function onkeydown(event) {
    if (event.target === element || event.altKey) return;
    if (event.key in STEPS) {
      const all = targets();
      all[all.indexOf(event.target) + STEPS[event.key]]?.focus();
    } else if (event.key === "Enter" || event.key === " ") event.target.click();
    else return;
    event.preventDefault();
  }

  function target(attributes, content) {
    return h("span", { role: "button", tabindex: -1, ...attributes }, content);
  }

  function changeTarget({ group, ...change }) {
    const state = group.chosen !== null ? "accepted" : group.isQuestion ? "doubted" : "rejected";
    const label = `${inWords(change)}, ${state === "doubted" ? "suggested" : state}`;
    const attributes = { class: `change ${state}`, "aria-label": label };
    const kept = change.original || [h("span", { class: "caret" }), " "];
    const content = state === "accepted" ? changeMarks(change) : kept;
    return target({ ...attributes, onclick: () => onGroup(group) }, content);
  }

  function nounTarget(noun) {
    const word = decisions.text.slice(noun.start, noun.end);
    const attributes = { class: `noun ${noun.reading}`, "aria-label": `${word}, ${noun.reading}` };
    return target({ ...attributes, onclick: () => onNoun(noun) }, word);
  }

  function draw(nouns) {
    const changes = decisions.groups.flatMap((g) => shownOf(g).map((c) => ({ ...c, group: g })));
    const accepted = changes.filter((change) => change.group.chosen !== null);
    const clearOf = (others) => (span) => !others.some((other) => overlap(span, other));
    const shown = changes.filter((c) => c.group.chosen !== null || clearOf(accepted)(c));
    const spans = [...shown, ...nouns.filter(clearOf(shown))];
    fill(element, spliced(decisions.text, spans, (s) => (s.group ? changeTarget : nounTarget)(s)));
    makeTabStop(targets()[0]);
  }

  return { element, draw };
}

function inWords({ original, replacement }) {
  const [old, added] = [original.trim(), replacement.trim()];
  // No word stands between the two, so that voice control finds the button by what it shows.
  if (old && added) return `Change “${old}” → “${added}”`;
  return old ? `Remove “${old}”` : `Add “${added}”`;
}
