// One control for each kind of setting: `{node, input, read}`. The server is the only validator.

import { el } from "./dom.js";
import { say } from "./words.js";

const plain = (input, read = () => input.value.trim()) => ({ node: input, input, read });
const box = (value, more) => el("input", { value: String(value), spellcheck: false, ...more });

function choice(value, { options }) {
  const select = el("select");
  /** Offer these `[value, label]` pairs too. The chosen value stays, even if its device is gone. */
  const offer = (more, chosen = select.value) => {
    const labels = new Map([...options, ...more]);
    if (!labels.has(chosen)) labels.set(chosen, chosen);
    select.replaceChildren(
      ...[...labels].map(([name, label]) => new Option(typeof label === "string" ? label : say(label), name)),
    );
    select.value = chosen;
  };
  offer([], value);
  return { ...plain(select, () => select.value), offer };
}

function flag(checked) {
  const input = el("input", { type: "checkbox", role: "switch", checked });
  return plain(input, () => input.checked);
}

/** Reads as undefined while the stored key is to stay, and as "" to remove it. */
function secret(stored) {
  const input = box("", { type: "password", autocomplete: "off", placeholder: say(stored ? "keyStored" : "keyMissing") });
  const remove = el("input", { type: "checkbox" });
  const node = el("div.stack", {}, input, stored && el("label", {}, remove, say("keyRemove")));
  return { node, input, read: () => input.value.trim() || (remove.checked ? "" : undefined) };
}

function table(entries) {
  const add = el("button.small", { type: "button" }, say("add"));
  const node = el("div.stack", { role: "group" }, add);
  const addPair = ([code, seconds]) => {
    const remove = el("button.quiet.small", { type: "button" }, say("remove"));
    const pair = el(
      "div.pair",
      {},
      box(code, { ariaLabel: say("code"), placeholder: say("code") }),
      box(seconds, { ariaLabel: say("seconds"), inputMode: "decimal" }),
      remove,
    );
    remove.onclick = () => {
      pair.remove();
      add.focus();
      node.dispatchEvent(new Event("input", { bubbles: true }));
    };
    add.before(pair);
    return pair;
  };
  Object.entries(entries).forEach(addPair);
  add.onclick = () => addPair(["", 0]).firstChild.focus();
  const read = () => {
    const pairs = [...node.querySelectorAll(".pair")].map(({ children: [code, seconds] }) =>
      [code.value.trim(), seconds.value]);
    return Object.fromEntries(pairs.filter(([code]) => code));
  };
  return { node, input: node, read };
}

export const CONTROLS = {
  choice,
  flag,
  secret,
  table,
  text: (value) => plain(box(value)),
  list: (values) => plain(box(values.join(", "))),
  number: (value) => plain(box(value, { inputMode: "decimal" })),
};
