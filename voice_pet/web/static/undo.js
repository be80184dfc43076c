// A removed row stays in its place for a while, so that no other row slides under the pointer.

import { el } from "./dom.js";
import { say } from "./words.js";

const KEEP_MS = 10_000;

export class Removals {
  #gone = new Map();

  constructor(list, redraw) {
    Object.assign(this, { list, redraw });
  }

  /** `rows` with the removed ones back in their places. A row has a `key`. */
  merge(rows) {
    const merged = rows.filter(({ key }) => !this.#gone.has(key));
    const gone = [...this.#gone.values()].sort((one, other) => one.at - other.at);
    for (const row of gone) merged.splice(row.at, 0, row);
    return merged;
  }

  /** Mark the row of `node` as removed at once, and take the mark back if `remove()` fails. */
  async remove(node, key, text, remove) {
    const row = { key, text, removed: true, at: [...this.list.children].indexOf(node) };
    this.#gone.set(key, row);
    this.redraw();
    this.list.children[row.at]?.querySelector("button")?.focus({ preventScroll: true });
    if (!(await remove())) return this.forget(key);
    const expire = () => {
      if (this.#gone.get(key) !== row) return;
      if (this.list.matches(":hover") && matchMedia("(hover: hover)").matches) setTimeout(expire, KEEP_MS / 5);
      else this.forget(key);
    };
    setTimeout(expire, KEEP_MS);
  }

  forget(key) {
    this.#gone.delete(key);
    this.redraw();
  }

  /** Undo stands at the far end from the button that removed the row. */
  node({ key, text }, undo) {
    const onclick = async () => (await undo()) && this.forget(key);
    const button = undo && el("button.small", { onclick, ariaLabel: `${say("undo")} ${text}` }, say("undo"));
    return el("li.row.removed", {}, button, el("s.about", {}, text));
  }
}
