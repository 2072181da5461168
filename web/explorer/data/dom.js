// Making elements. A string always becomes a text node, so stored text is never read as markup.

/** `h("a.chip.small", {href, onclick}, "text", element, [more])`. Absent children and attributes are left out. */
export function h(selector, ...rest) {
  return build((tag) => document.createElement(tag), selector, rest);
}

export function svg(selector, ...rest) {
  return build((tag) => document.createElementNS("http://www.w3.org/2000/svg", tag), selector, rest);
}

export function fill(element, ...children) {
  const content = new DocumentFragment(); // a long text's marks are too many to pass as arguments
  for (const child of children.flat(Infinity)) if (child || child === 0) content.append(child);
  element.replaceChildren(content);
  return element;
}

export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return element;
}

/** `items` with `separator` between them. */
export function joined(items, separator) {
  return items.filter(Boolean).flatMap((item, at) => (at ? [separator, item] : [item]));
}

function build(create, selector, rest) {
  const [tag, ...classes] = selector.split(".");
  const element = create(tag);
  if (classes.length) element.classList.add(...classes);
  if (rest[0]?.constructor === Object) set(element, rest.shift());
  return fill(element, rest);
}
