// Controls that are bound to a value in the address. Each is `{element, sync(state)}`.

import { change, current, nodeHref, settle } from "./address.js";
import { post, remembered } from "./api.js";
import { fill, h } from "./dom.js";
import { picker } from "./picker.js";
import { score } from "./words.js";

const LONGEST_ADDRESS = 1_900_000; // characters; browsers take about two million
const TOO_LONG = "This text is too long for the page. Give it to the loregraph command as a file.";

export const labelled = (label, control) => h("label.field", h("span", label), control);

/** A picker with its label. The label cannot wrap it, since that would take in the list of suggestions too. */
export const pickerField = (label, { element, input }, ...below) =>
  h("div.field", h("label", { for: input.id }, label), element, below);

export function textField(name, label, placeholder) {
  const input = h("input", {
    type: "text",
    placeholder,
    "data-address": name,
    onchange: () => change(),
  });
  return { element: labelled(label, input), sync: follow(name, input) };
}

/** A longer text, which its form sends. Ctrl+Enter does so too. */
export function textArea(name, label, attributes) {
  const send = (event) =>
    event.key === "Enter" && (event.ctrlKey || event.metaKey) && input.form.requestSubmit();
  const input = h("textarea", { required: true, "data-address": name, onkeydown: send, ...attributes });
  input.addEventListener("input", () =>
    input.setCustomValidity(
      String(new URLSearchParams({ _: input.value })).length > LONGEST_ADDRESS ? TOO_LONG : "",
    ),
  );
  return { element: labelled(label, input), input, sync: follow(name, input) };
}

/** `choices` are `[value, text]`, the default first. `offer` replaces them. Any other value shows as it is. */
export function select(name, label, choices, also = {}) {
  const input = h("select", {
    onchange: () => change({ ...also, [name]: input.selectedIndex ? input.value : null }),
  });
  const other = h("option");
  const sync = (state) => {
    const value = state.get(name);
    other.remove();
    if (value && ![...input.options].some((option) => option.value === value))
      input.append(fill(other, value));
    input.value = value;
    input.selectedIndex = Math.max(input.selectedIndex, 0);
  };
  const offer = (offered) => {
    fill(
      input,
      offered.map(([value, text]) => h("option", { value }, text)),
    );
    sync(current().state);
  };
  offer(choices);
  return { element: labelled(label, input), input, sync, offer };
}

export function checkbox(name, label) {
  const input = h("input", {
    type: "checkbox",
    onchange: () => change({ [name]: input.checked ? "true" : null }),
  });
  return {
    element: h("label.check", input, label),
    input,
    sync: (state) => (input.checked = state.has(name)),
  };
}

/** `usual(state)` gives the server's default, which is shown while the address has no value. */
export function slider(name, label, usual) {
  const shown = h("span.value", { "aria-hidden": "true" });
  const show = () => fill(shown, score(Number(input.value)));
  const input = h("input", {
    type: "range",
    min: 0,
    max: 2,
    step: 0.02,
    oninput: show,
    onchange: () => change({ [name]: input.value }),
  });
  const sync = (state) => {
    input.value = state.get(name) ?? usual(state);
    show();
  };
  return { element: h("label.slider", h("span", label), input, shown), sync };
}

/**
 * A list of values, each typed or picked. With `byId` the address has the id of what was picked, and the page
 * shows its `nameOf`. With `works`, a typed title is replaced by its id too. With `single`, a new value
 * replaces the earlier one.
 */
export function tokens(
  name,
  label,
  { kinds, placeholder, single, works, byId = works, nameOf = (card) => card.name, split = (text) => [text] },
) {
  const cards = new Map();
  const chosen = h("ul.tokens");
  const values = () => current().state.getAll(name);
  const add = (added) => change({ [name]: [...new Set([...(single ? [] : values()), ...added])] });
  const pick = (card) => {
    cards.set(card.id, card);
    add([byId ? card.id : card.name]);
  };
  const { element, input } = picker({
    label,
    placeholder,
    kinds,
    onPick: pick,
    onEnter: (text) => add(split(text)),
  });
  input.addEventListener("paste", (event) => {
    const pasted = split(event.clipboardData.getData("text")); // the box itself would lose the line breaks
    if (pasted.length < 2) return;
    event.preventDefault();
    add(pasted);
  });

  function remove(value) {
    change({ [name]: values().filter((other) => other !== value) });
    input.focus();
  }

  function draw() {
    fill(
      chosen,
      values().map((value) => {
        const text = cards.get(value) ? nameOf(cards.get(value)) : value;
        return h(
          "li",
          cards.get(value) ? h("a", { href: nodeHref(value) }, h("bdi", text)) : h("bdi", text),
          h("button", { type: "button", "aria-label": `Remove ${text}`, onclick: () => remove(value) }, "×"),
        );
      }),
    );
  }

  async function sync() {
    draw();
    const ids = byId ? values().filter((value) => !cards.has(value)) : [];
    if (!ids.length) return;
    const found = await post("explorer/subgraph", { ids }).catch(() => null); // the answer's own error says why
    for (const id of found ? ids : [])
      cards.set(
        id,
        found.nodes.find((card) => card.id === id),
      );
    for (const title of works ? ids.filter((id) => !cards.get(id)) : []) {
      const work = await remembered("explorer/work", { name: title, kind: kinds }).catch(() => null);
      if (!work) continue;
      cards.set(work.id, work).delete(title);
      settle({ [name]: [...new Set(values().map((value) => (value === title ? work.id : value)))] });
    }
    draw();
  }

  return { element: pickerField(label, { element, input }, chosen), sync };
}

/** A box that opens one work in a view, by a suggestion or by a title. */
export function workFinder(label, kinds, open) {
  const placeholder = "A title or its author";
  const box = picker({ label, placeholder, kinds, onPick: ({ id }) => open(id), onEnter: open });
  return pickerField(label, box);
}

/** What is being typed stays until the address itself has another value. */
function follow(name, input) {
  let last;
  return (state) => {
    const value = state.get(name) ?? "";
    if (value !== last) input.value = last = value;
  };
}
