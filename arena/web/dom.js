// Building the page. Strings only ever become text nodes, so a name cannot be markup.

export const byId = (id) => document.getElementById(id);

/** `el("span.name", {title}, ...children)`. Keys like `--seat` are CSS variables; empty children are dropped. */
export function el(selector, properties = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElement(tag);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.startsWith("--")) node.style.setProperty(key, value);
    else if (key.startsWith("data-")) node.setAttribute(key, value);
    else node[key] = value;
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

const drawn = new WeakMap();

/** Fills a node with `build(data)` when the data has changed, and hides it while there is none. */
export function redraw(node, data, build) {
  const key = JSON.stringify(data || null);
  if (drawn.get(node) === key) return;
  drawn.set(node, key);
  node.hidden = !data;
  node.replaceChildren(...(data ? [build(data)].flat().filter(Boolean) : []));
}

export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}
