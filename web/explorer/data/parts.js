// Small pieces that several views share.

import { change, changed, href, nodeHref } from "./address.js";
import { h, joined } from "./dom.js";
import { asCsv } from "./saving.js";
import { kindOf, methodName, score, shortened } from "./words.js";

/** A message of the server's, whose commands stand between backticks. */
export const withCode = (text) => text.split("`").map((part, at) => (at % 2 ? h("code", part) : part));

export const heading = (title, lead) => h("header.heading", h("h1", title), h("p", lead));

export const hint = (...content) => h("p.hint", content);

export const notice = (text) => h("p.notice", withCode(text));

export const errorNotice = (text) => h("p.notice.error", { role: "alert" }, h("span", withCode(text)));

export const quietButton = (text, onclick, label = undefined) =>
  h("button.quiet", { type: "button", onclick, "aria-label": label && `${text}: ${label}` }, text);

export const dot = (tone) => h("span.dot", { "data-tone": tone, "aria-hidden": "true" });

export const nodeLink = (card, address = nodeHref(card.id)) =>
  h("a.node-link", { href: address }, dot(kindOf(card.kind).tone), h("bdi", card.name), invented(card));

export const cardDetail = (card) => [kindOf(card.kind).name, card.detail].filter(Boolean).join(" · ");

// Such things may be real, though all that the store says of them is invented.
const NAMED_BY_SOURCES = ["author", "genre", "drug", "term", "entity"];

/** The badge of a result, card or corpus that comes from the demo's samples. */
export const invented = ({ sample, kind }) =>
  sample &&
  h(
    "span.origin.invented",
    { title: "From the demo’s samples, whose texts and facts are invented. Do not cite them." },
    NAMED_BY_SOURCES.includes(kind) ? "in samples only" : "invented",
  );

/** Links to try, each `[text, address]`. */
export function examples(items, title = "Try") {
  const chips = items.map(([text, address]) => h("a.chip", { href: address }, shortened(text, 64)));
  return items.length ? h("p.examples", h("span", title), chips) : null;
}

/** What a view shows while it has nothing to work on. Each command is `[what it does, the command]`. */
export function emptyState(title, commands) {
  return h(
    "section.empty",
    h("h2", title),
    h(
      "p",
      h("a", { href: href("load") }, "Load your own files"),
      ", or run one of these and reload the page.",
    ),
    h(
      "dl",
      commands.map(([purpose, command]) => [h("dt", purpose), h("dd", h("code", command))]),
    ),
  );
}

/** A source is CORPUS/FILE. The corpus is left out where it is named after the file. */
export function sourcesOf(sources) {
  const brief = sources.map((source) => source.replace(/^([^/]+)\/(?=\1)/, ""));
  return (
    sources.length > 0 &&
    h("span", { title: sources.join("\n") }, `source: ${shortened(brief.join(", "), 120)}`)
  );
}

const ORIGINS = { own: "your own", unrecorded: "origin not recorded" };

export const originBadge = (origin) => h("span.origin", { "data-origin": origin }, ORIGINS[origin] ?? origin);

export function provenance({ origin, method, sources, sample }) {
  const details = joined([method && methodName(method), sourcesOf(sources)], " · ");
  return h("span.provenance", originBadge(origin), invented({ sample }), " ", details);
}

/** A value beside a bar, which is filled to `share`, from 0 to 1. */
export function meter(value, share = value) {
  return h("span.meter", h("span.bar", { "--share": Math.min(Math.max(share, 0), 1) }), score(value));
}

/** Links that set `name` in the address; `choices` maps its values to their texts, the default first. */
export function tabs(name, choices, label) {
  const values = Object.keys(choices);
  const choose = (at) => (event) => {
    event.preventDefault();
    change({ [name]: at ? values[at] : null });
  };
  const links = values.map((value, at) => h("a", { onclick: choose(at) }, choices[value]));
  return {
    element: h("nav.tabs", { "aria-label": label }, links),
    value: (state) => (values.includes(state.get(name)) ? state.get(name) : values[0]),
    sync(state) {
      links.forEach((link, at) => {
        link.href = changed({ [name]: at ? values[at] : null });
        link.ariaCurrent = values[at] === this.value(state) ? "true" : null;
      });
    },
  };
}

/** A table in a frame that scrolls sideways, also by keyboard. Its download has the whole `records`. */
export function table(label, head, rows, records) {
  const cell = (value) => (["TD", "TH"].includes(value?.tagName) ? value : h("td", [value]));
  const frame = h(
    "div.scroller",
    { tabindex: 0, role: "group", "aria-label": label },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          head.map((name) => (name?.tagName === "TH" ? name : h("th", { scope: "col" }, name))),
        ),
      ),
      h(
        "tbody",
        rows.map((row) => h("tr", row.map(cell))),
      ),
    ),
  );
  return h("div.table", frame, records && asCsv(label, records));
}

export const legend = (...items) => h("p.legend", items.flat().filter(Boolean));
export const dotKey = (tone, text) => h("span", dot(tone), text);
export const lineKey = (text, { tone, dashed, yours } = {}) =>
  h("span", h("span.line", { "data-tone": tone, "data-dashed": dashed, "data-yours": yours }), text);
