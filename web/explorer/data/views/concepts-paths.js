// Concepts beside a drawing: the words on the left, the concepts on the right, and the chosen one's paths between.

import { change, go, href, nodeHref } from "../address.js";
import { h, set } from "../dom.js";
import { Network } from "../drawing/network.js";
import { dotKey, hint, invented, legend, lineKey, meter } from "../parts.js";
import { asCsv } from "../saving.js";
import { count, plain } from "../words.js";

const KB_TONES = { wordnet: 1, commonsense: 2, encyclopedic: 3 };
const PATHS_DRAWN = 6; // the strongest of each concept
const ROW_PIXELS = 42;
const [LEFT, RIGHT] = [0.17, 0.78];

/** The address has the chosen concept's name under `key`. */
export function pathsOf(key, concepts) {
  if (!concepts.length)
    return { element: hint("Nothing was found. Try more words, or let fewer of them agree.") };
  const choose = (concept) => change({ [key]: concept.name });
  const entries = concepts.map((concept) => entry(concept, concepts[0].score, () => choose(concept)));
  const words = [
    ...new Set(concepts.flatMap(({ because }) => because.slice(0, PATHS_DRAWN).map((path) => path.word))),
  ];
  const network = new Network(`The paths of the ${key}`, (id) => {
    const [, role, name] = id.match(/^(\w+) (.*)$/s);
    if (role === "concept") choose(concepts[name]);
    else go(/\.[nvasr]\.\d+$/.test(name) ? nodeHref(`wn:${name}`) : href("graph", { search: name }));
  });
  set(network.element, { "--height": `${Math.max(words.length, concepts.length, 5) * ROW_PIXELS + 30}px` });
  const bases = new Set(
    concepts.flatMap(({ because }) => because.flatMap(({ steps }) => steps.map((step) => step.kb))),
  );
  const keys = Object.entries(KB_TONES).map(
    ([kb, tone]) => bases.has(kb) && lineKey(kb === "wordnet" ? "WordNet" : kb, { tone }),
  );
  return {
    element: h(
      "div.with-list",
      h(
        "figure",
        network.element,
        legend(dotKey(0, "word"), dotKey(6, "concept"), keys, lineKey("paths of the other concepts")),
      ),
      h(
        "div",
        h(
          "ol.ranking.compact",
          entries.map((details) => h("li", details)),
        ),
        asCsv(`The ${key}`, concepts),
      ),
    ),
    sync(state) {
      const chosen = Math.max(
        concepts.findIndex(({ name }) => name === state.get(key)),
        0,
      );
      entries.forEach((details, at) => (details.open = at === chosen));
      network.draw(...drawing(words, concepts, chosen), `concept ${chosen}`);
    },
  };
}

function entry({ id, name, support, score, because, sample }, best, choose) {
  const step = ({ start, relation, end, kb }) =>
    h("div", { title: kb }, start, " ", h("i", plain(relation)), " ", end);
  const onclick = (event) => {
    event.preventDefault();
    choose();
  };
  return h(
    "details",
    h(
      "summary",
      { onclick },
      h("bdi.name", name),
      invented({ sample }),
      h("small", count(support, "word")),
      meter(score, score / best),
    ),
    h(
      "dl.pairs",
      because.map(({ word, steps, sample }) => [
        h("dt", word, invented({ sample })),
        h("dd", steps.length ? steps.map(step) : "the word itself"),
      ]),
    ),
    id && h("a.small", { href: nodeHref(id) }, "Open in the graph"),
  );
}

function drawing(words, concepts, chosen) {
  const level = (at, { length }) => 0.02 + (0.9 * (at + 0.5)) / length;
  const stops = new Map();
  const edges = new Map();
  const join = (from, to, style) => edges.set(JSON.stringify([from, to]), { from, to, ...style });
  concepts.forEach(({ because }, rank) => {
    for (const { word, steps } of because.slice(0, PATHS_DRAWN)) {
      let from = `word ${word}`;
      if (rank !== chosen || !steps.length) join(from, `concept ${rank}`, { faint: rank !== chosen });
      (rank === chosen ? steps : []).forEach((step, at) => {
        // A step reads as its knowledge base has it, so the path may leave it by either end.
        const next = steps[at + 1];
        const name =
          next && ([step.end, step.start].find((own) => own === next.start || own === next.end) ?? step.end);
        const to = next ? `step ${name}` : `concept ${rank}`;
        const place = [LEFT + ((RIGHT - LEFT) * (at + 1)) / steps.length, level(words.indexOf(word), words)];
        if (next) stops.set(name, [...(stops.get(name) ?? []), place]);
        join(from, to, { label: plain(step.relation), tone: KB_TONES[step.kb], width: 2 });
        from = to;
      });
    }
  });
  const meeting = (places) => [
    Math.max(...places.map(([x]) => x)),
    places.reduce((sum, [, y]) => sum + y, 0) / places.length,
  ];
  const nodes = [
    ...words.map((name, at) => ({
      id: `word ${name}`,
      name,
      tone: 0,
      at: [LEFT, level(at, words)],
      away: { x: -1, y: 0 },
    })),
    ...[...stops].map(([name, places]) => ({
      id: `step ${name}`,
      name,
      tone: "none",
      radius: 5,
      at: meeting(places),
    })),
    ...concepts.map(({ name }, at) => ({
      id: `concept ${at}`,
      name,
      tone: 6,
      strong: at === chosen,
      at: [RIGHT, level(at, concepts)],
      away: { x: 1, y: 0 },
    })),
  ];
  return [nodes, [...edges.values()]];
}
