// Everything from the server is put in the page as text nodes, never as markup.

export function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

export function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

/** Names a row, so that it stays the same element when others come and go. */
export function keyed(key, element) {
  element.dataset.key = key;
  return element;
}

/** Changes only what differs, so that selected text stays selected. */
export function fill(id, children) {
  const nodes = children.map((child) => (typeof child === "string" ? document.createTextNode(child) : child));
  patchChildren(document.getElementById(id), nodes);
}

function patchChildren(parent, wanted) {
  const keyOf = (node, place) => `${node.nodeName} ${node.dataset?.key ?? place}`;
  const present = new Map([...parent.childNodes].map((node, place) => [keyOf(node, place), node]));
  const nodes = wanted.map((node, place) => patch(present.get(keyOf(node, place)), node));
  const kept = new Set(nodes);
  [...parent.childNodes].filter((node) => !kept.has(node)).forEach((node) => node.remove());
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function patch(present, wanted) {
  if (!present) return wanted;
  if (present.isEqualNode(wanted)) return present;
  if (present.nodeType === Node.TEXT_NODE) {
    present.data = wanted.data;
    return present;
  }
  present.getAttributeNames().filter((name) => !wanted.hasAttribute(name)).forEach((name) => present.removeAttribute(name));
  wanted.getAttributeNames().forEach((name) => present.setAttribute(name, wanted.getAttribute(name)));
  patchChildren(present, [...wanted.childNodes]);
  return present;
}
