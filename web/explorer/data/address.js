// A view and all of its state lie in the address, as #/books?like=…&place=…
// A fragment never reaches the server, so a long text fits and stays out of its log.

export function current() {
  const [, view, query] = location.hash.match(/^#\/([^?]*)\??(.*)$/s) ?? [];
  return { view: view || "graph", state: new URLSearchParams(query) };
}

/** `values` as a query string. A list repeats its name, and an empty value is left out. */
export function encoded(values, state = new URLSearchParams()) {
  for (const [name, value] of Object.entries(values)) {
    state.delete(name);
    for (const item of [value].flat()) if (item != null && item !== "") state.append(name, item);
  }
  return state.toString().replace(/%2F|%3A/g, decodeURIComponent);
}

export function href(view, values = {}, state = undefined) {
  const query = encoded(values, state);
  return `#/${view}${query && `?${query}`}`;
}

/** The present address, with some values changed. */
export function changed(values) {
  const { view, state } = current();
  return href(view, values, state);
}

export function go(address) {
  if (address !== location.hash) history.pushState(null, "", address);
  dispatchEvent(new HashChangeEvent("hashchange"));
}

/** Change some values. The text boxes' contents are included, so that the answer fits what the page shows. */
export function change(values = {}) {
  const boxes = [...document.querySelectorAll("main [data-address]")];
  const refused = boxes.find((box) => box.validity.customError);
  if (refused) {
    refused.reportValidity();
    return go(location.hash);
  }
  const typed = boxes.map((box) => [box.dataset.address, box.value.trim() && box.value]);
  go(changed({ ...Object.fromEntries(typed), ...values }));
}

/** Put what the server understood, such as an id, in place of what the address says. Back skips the old form. */
export function settle(values) {
  if (changed(values) === changed(currentValues(Object.keys(values)))) return;
  history.replaceState(null, "", changed(values));
  queueMicrotask(() => go(location.hash));
}

export const currentValues = (names) =>
  Object.fromEntries(names.map((name) => [name, current().state.getAll(name)]));

export const nodeHref = (id) => href("graph", { open: id });

/** The reader, at a work or a part of one. `place` is a `start` and an `end` in its text, or a `quote`. */
export const readHref = (id, place = {}) => href("read", { id, ...place });
