// A text box that suggests nodes by their names, as an ARIA combobox.

import { get } from "./api.js";
import { fill, h, set } from "./dom.js";
import { cardDetail, dot, invented } from "./parts.js";
import { kindOf } from "./words.js";

const PAUSE_MS = 140;
let made = 0;

/**
 * `onPick` gets a suggested card, and `onEnter` the text where none was chosen.
 * Leaving the box counts as Enter, so that it never shows what was not applied, unless it `onlySearches`.
 */
export function picker({ label, placeholder, kinds = [], onPick, onEnter, onlySearches = false }) {
  const id = `picker-${++made}`;
  const list = h("ul", { id: `${id}-list`, role: "listbox", "aria-label": `Suggestions for: ${label}` });
  const note = h("p", { role: "status" });
  const popup = h(
    "div.suggestions",
    { hidden: true, onmousedown: (event) => event.preventDefault() },
    list,
    note,
  );
  const input = h("input", {
    id,
    placeholder,
    type: "text",
    role: "combobox",
    autocomplete: "off",
    spellcheck: "false",
    "aria-label": label,
    "aria-autocomplete": "list",
    "aria-controls": list.id,
    "aria-expanded": "false",
    oninput: suggestSoon,
    onkeydown: press,
    onblur: () => (onlySearches || !document.hasFocus() ? close() : take()),
  });
  let cards = [];
  let active = -1;
  let timer, request;

  function suggestSoon() {
    cancel();
    activate(-1);
    if (input.value.trim()) timer = setTimeout(suggest, PAUSE_MS);
    else close();
  }

  async function suggest() {
    const { signal } = (request = new AbortController());
    timer = setTimeout(() => open([], "Searching. The first search after a load indexes the names…"), 700);
    try {
      const found = await get(
        "explorer/find",
        { text: input.value.slice(0, 300), kind: kinds, k: 8 },
        signal,
      );
      open(found, found.length ? "" : "No name starts like that. Enter tries it as it is.");
    } catch (error) {
      if (!signal.aborted) open([], error.message);
    }
  }

  function open(found, message) {
    clearTimeout(timer);
    cards = found;
    fill(
      list,
      cards.map((card, at) =>
        h(
          "li",
          { id: `${id}-${at}`, role: "option", onclick: () => finish(onPick, card) },
          dot(kindOf(card.kind).tone),
          h("bdi", card.name, invented(card)),
          h("small", cardDetail(card)),
        ),
      ),
    );
    fill(note, message);
    activate(-1);
    popup.hidden = false;
    input.ariaExpanded = "true";
  }

  function activate(at) {
    active = at;
    [...list.children].forEach((option, own) => (option.ariaSelected = String(own === at)));
    list.children[at]?.scrollIntoView({ block: "nearest" });
    set(input, { "aria-activedescendant": list.children[at]?.id });
  }

  function press(event) {
    if (event.isComposing) return;
    if (event.key === "ArrowDown") activate(cards.length ? (active + 1) % cards.length : -1);
    else if (event.key === "ArrowUp") activate((active > 0 ? active : cards.length) - 1);
    else if (event.key === "Escape") close();
    else if (event.key === "Enter") take();
    else return;
    event.preventDefault();
  }

  function take() {
    if (active >= 0) finish(onPick, cards[active]);
    else if (input.value.trim()) finish(onEnter, input.value.trim());
    else close();
  }

  function finish(handle, value) {
    input.value = "";
    close();
    handle(value);
  }

  function cancel() {
    clearTimeout(timer);
    request?.abort();
  }

  function close() {
    cancel();
    cards = [];
    activate(-1);
    popup.hidden = true;
    input.ariaExpanded = "false";
  }

  return { element: h("div.picker", input, popup), input };
}
