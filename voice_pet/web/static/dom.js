// Builds elements. A string child always becomes a text node, so no text can become markup.

export const byId = (id) => document.getElementById(id);

/** `el("p.note", {title: "x"}, "text")`: a tag with classes, its properties, then its children. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = Object.assign(document.createElement(tag), properties);
  node.classList.add(...classes);
  node.append(...children.filter(Boolean));
  return node;
}

/** A live region reads a text out again whenever it is set, even to the same words. */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

const signatures = new WeakMap();

/** Show `items` in `list`. An unchanged item keeps its node, and so its focus and selection. */
export function sync(list, items, build) {
  const old = new Map([...list.children].map((node) => [signatures.get(node), node]));
  const nodes = items.map((item) => {
    const signature = document.documentElement.lang + JSON.stringify(item);
    const node = old.get(signature) ?? build(item);
    old.delete(signature);
    signatures.set(node, signature);
    return node;
  });
  old.forEach((node) => node.remove());
  nodes.forEach((node, at) => {
    if (list.children[at] !== node) list.insertBefore(node, list.children[at] ?? null);
  });
}
