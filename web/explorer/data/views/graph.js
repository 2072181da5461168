// The graph: where to start, a search's results, or the canvas.

import { href, nodeHref, readHref } from "../address.js";
import { get } from "../api.js";
import { fill, h, joined } from "../dom.js";
import { cardDetail, examples, heading, hint, invented, nodeLink, table } from "../parts.js";
import { Region } from "../region.js";
import { asCsv } from "../saving.js";
import { number, plain, shortened } from "../words.js";
import { canvas } from "./graph-canvas.js";

export const title = "Graph";
export const lead =
  "Works, people, places, times, drugs and concepts, with the source of every link between them.";
export const empty = [
  "This store is empty",
  [
    ["The bundled samples", "loregraph demo"],
    ["The public corpora that can be fetched", "loregraph fetch"],
    ["Your own books", "loregraph load books my-library.csv"],
  ],
];

const PLOTS = ["a dog survives in the frozen north", "a marriage for money goes wrong"];
const FOUND_BY = { title: "its title", words: "its words", meaning: "its meaning" };

export function mount(overview) {
  const element = h("div");
  const screens = { start: start(overview), search: results(), canvas: canvas() };
  function update(state) {
    const screen = screens[state.has("open") ? "canvas" : state.get("search") ? "search" : "start"];
    if (element.firstChild !== screen.element) fill(element, screen.element);
    screen.update?.(state);
  }
  return { element, update };
}

function start({ starts, works, corpora }) {
  const row = (corpus) => [
    [corpus.name, invented(corpus)],
    corpus.kind,
    h("td.number", number(corpus.records)),
    joined(
      corpus.sources.slice(0, 3).map(({ name, sha256 }) => h("span", { title: `SHA-256 ${sha256}` }, name)),
      ", ",
    ).concat(
      corpus.sources.length > 3 ? ", …" : "",
      corpus.status === "complete" ? "" : h("strong", " (incomplete)"),
    ),
  ];
  const element = h(
    "div.reading",
    heading(
      "Explore the graph",
      `${lead} Search above for a name or describe a plot, or start from one of these.`,
    ),
    h(
      "ul.cards",
      starts.map((card) => h("li", nodeLink(card), h("small", shortened(cardDetail(card), 70)))),
    ),
    examples(
      works.length ? PLOTS.map((text) => [text, href("graph", { search: text })]) : [],
      "Or search by meaning",
    ),
    h("h2", "In this store"),
    table("Corpora", ["Corpus", "Kind", h("th.number", "Records"), "Sources"], corpora.map(row), corpora),
  );
  return { element };
}

function results() {
  const title = h("h1");
  const [names, works] = [new Region("Searching the names…"), new Region("Searching the works…")];
  const list = (label, found, draw, nothing) =>
    found.length ? [h("ul.entries", found.map(draw)), asCsv(label, found)] : hint(nothing);
  const named = (card) => h("li", nodeLink(card), h("small", cardDetail(card)));
  const work = (hit) =>
    h(
      "li",
      h("a.node-link", { href: nodeHref(hit.id) }, hit.title, invented(hit)),
      h("small", joined([hit.authors, hit.year, hit.corpus], " · ")),
      h(
        "small",
        "Found by ",
        Object.keys(hit.why)
          .map((way) => FOUND_BY[way] ?? `its ${plain(way)}`)
          .join(", "),
        hit.passage && [
          " · ",
          h(
            "a",
            { href: readHref(hit.id, { start: hit.passage.start, end: hit.passage.end }) },
            "read the passage",
          ),
        ],
      ),
    );

  function update(state) {
    const text = state.get("search");
    fill(title, `“${shortened(text, 120)}”`);
    names.load(
      text,
      (signal) => get("explorer/find", { text, k: 12 }, signal),
      (cards) => list("The names", cards, named, "Nothing has such a name."),
    );
    works.load(
      text,
      (signal) => get("search", { text, k: 12 }, signal),
      (hits) => list("The works", hits, work, "No work has these words."),
    );
  }

  const element = h(
    "div.reading",
    h("header.heading", title),
    h(
      "div.halves",
      h("section", h("h2", "By name"), names.element),
      h("section", h("h2", "Works, by words and meaning"), works.element),
    ),
  );
  return { element, update };
}
