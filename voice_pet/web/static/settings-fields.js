// The dialog's fields: what each holds, whether it was edited, and what is wrong with it.

import { CONTROLS } from "./controls.js";
import { el } from "./dom.js";
import { linked } from "./settings-links.js";
import { S } from "./settings-words.js";
import { say } from "./words.js";

const WIDEST_RANGE_SHOWN = 1000; // a limit such as 100000000 tells nobody anything

export const fields = new Map();

const isEdited = ({ read, before }) => JSON.stringify(read()) !== before;

export function changes(about = /./) {
  const edited = [...fields].filter(([key, field]) => about.test(key) && isEdited(field));
  return Object.fromEntries(edited.map(([key, { read }]) => [key, read()]));
}

export const anyEdited = () => [...fields.values()].some(isEdited);

/** Show `message` under a field, or with none take away what was there. */
export function setProblem(key, message) {
  const { input, problem } = fields.get(key);
  input.ariaInvalid = message ? "true" : null;
  problem.replaceChildren(...(message ? linked(message) : []));
  problem.hidden = !message;
}

/** A field's row. One that holds an unsaved entry keeps its control, and so the entry. */
export function fieldRow(declared, tab, described) {
  const { key, label, help, range } = declared;
  const fresh = CONTROLS[declared.control](described.values[key], declared);
  const before = JSON.stringify(fresh.read());
  const old = fields.get(key);
  const kept = old && isEdited(old);
  const control = kept ? old : fresh;
  const by = described.overridden[key];
  const limits = range && range[1] <= WIDEST_RANGE_SHOWN && say(S.range, { low: range[0], high: range[1] });
  const hints = [help && el("small", {}, ...linked(say(help))), limits && el("small", {}, limits)];
  const notes = [
    by && el("small.override", {}, say(S.overridden, { by })),
    kept && old.before !== before && el("small.override", {}, say(S.changedElsewhere)),
  ];
  const problem = el("p.problem", { hidden: true });
  const extra = el("div.extra");
  const caption = el("div", {}, el("label", { htmlFor: key }, say(label)), ...hints);
  const row = el("div.field", {}, caption, control.node, extra, ...notes, problem);
  row.dataset.key = key;
  fields.set(key, { ...control, before, tab, problem, extra });
  Object.assign(control.input, {
    id: key,
    ariaLabel: say(label),
    ariaDescribedByElements: [...hints, ...notes, problem].filter(Boolean),
  });
  const fault = described.faults.find((each) => each.key === key);
  setProblem(key, fault && say(fault.message));
  return row;
}
