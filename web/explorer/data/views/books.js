// The mixer: liked books, moved in place and time, with the reasons for each answer and the map of the collection.

import { change, current, currentValues, href, nodeHref } from "../address.js";
import { get } from "../api.js";
import { h, joined } from "../dom.js";
import { checkbox, select, slider, textField, tokens } from "../fields.js";
import { examples, heading, hint, invented, meter, quietButton } from "../parts.js";
import { Region } from "../region.js";
import { asCsv } from "../saving.js";
import { score } from "../words.js";
import { collectionMap } from "./books-map.js";

export const title = "Books";
export const lead = "Mix the books that you like, and move the story to another place or time.";
export const kinds = ["books", "films"];
export const also = ["novels"];
export const empty = [
  "No books or films are loaded",
  [
    ["A hundred novels, among the samples", "loregraph demo"],
    ["16,000 plot summaries", "loregraph fetch booksummaries --load"],
    ["Your own table of titles and plots", "loregraph load books my-library.csv"],
  ],
];

const ASKED = (
  "like unlike text place without_place year without_year plot_weight place_weight time_weight " +
  "same_author same_series corpus method k"
).split(" ");
const METHODS = [
  ["default", "default"],
  ["paper", "the paper’s"],
  ["tfidf", "tf-idf"],
  ["combined", "combined"],
];

export function mount(overview) {
  const works = { kinds: ["book", "film"], works: true, placeholder: "A title" };
  const places = { kinds: ["place"], byId: true, nameOf: placeName };
  const main = [
    tokens("like", "Books that you like", works),
    textField("text", "Or describe a plot", "a castaway builds a home"),
    tokens("place", "Set in", { ...places, placeholder: "A city, country or region" }),
    textField("year", "Set around", "1944, 1920s, Victorian"),
  ];
  const weights = ["Plot", "Place", "Time"].map((label) =>
    slider(`${label.toLowerCase()}_weight`, label, (state) => usualWeights(state)[label]),
  );
  const further = [
    tokens("unlike", "Unlike", works),
    tokens("without_place", "Not set in", { ...places, placeholder: "A place" }),
    textField("without_year", "Away from", "A time"),
    checkbox("same_author", "Allow the same author"),
    checkbox("same_series", "Allow the same series"),
    select("corpus", "From", [["", "all corpora"], ...overview.corpora.map(({ name }) => [name, name])]),
    select("method", "Method", METHODS),
    select(
      "k",
      "Answers",
      ["10", "25", "50"].map((k) => [k, k]),
    ),
  ];
  const elements = (fields) => fields.map((field) => field.element);
  const more = h("details", h("summary", "More choices"), h("div.stack", elements(further)));
  const answers = new Region(
    "Comparing the plots…",
    "A first question indexes the collection; the paper’s method also trains its vectors.",
  );
  const map = collectionMap(overview.corpora, (id) => add("like", id));

  function update(state) {
    for (const field of [...main, ...weights, ...further]) field.sync(state);
    more.open ||= [
      "unlike",
      "without_place",
      "without_year",
      "same_author",
      "same_series",
      "corpus",
      "method",
    ].some((name) => state.has(name));
    map.update(state);
    if (!state.has("like") && !state.has("text")) {
      map.mark([], []);
      return answers.show(hint("Name a book, describe a plot, or click a point on the map."));
    }
    const query = currentValues(ASKED);
    answers.load(
      query,
      (signal) => get("books/similar", query, signal),
      (found) => {
        map.mark(
          query.like,
          found.map((work) => work.id),
        );
        return found.length
          ? [h("ol.ranking", found.map(recommendation)), asCsv("The recommendations", found)]
          : hint("No work fits. Try a wider place, or allow the same author.");
      },
    );
  }

  const element = [
    heading(title, lead),
    examples(mixes(overview)),
    h(
      "div.mixer",
      h(
        "div.stack",
        { role: "form", "aria-label": "The mix" },
        elements(main),
        h("fieldset", h("legend", "What counts"), elements(weights)),
        more,
      ),
      h("section", { "aria-label": "Recommendations" }, answers.element),
      map.element,
    ),
  ];
  return { element, update };
}

/** The server's default weights, for when the address has none. A browser test compares the two. */
function usualWeights(state) {
  const [method, hasTime] = [
    state.get("method") ?? "default",
    state.has("year") || state.has("without_year"),
  ];
  if (method === "default")
    return { Plot: 1, Place: state.has("place") ? 0.5 : 0.08, Time: hasTime ? 0.6 : 0.08 };
  return method === "paper" ? { Plot: 1, Place: 1, Time: 1 } : { Plot: 1, Place: 0, Time: hasTime ? 0.6 : 0 };
}

/** The name and the place that contains it, which tells a city or a state from its namesakes. */
function placeName({ name, detail }) {
  const [kind, within] = detail.split(" · ");
  return kind !== "country" && within ? `${name}, ${within}` : name;
}

function add(name, id) {
  const without = (key) =>
    current()
      .state.getAll(key)
      .filter((other) => other !== id);
  change({ like: without("like"), unlike: without("unlike"), [name]: [...without(name), id] });
}

function mixes({ works: [a, b = a, c = b, d], places, times: [time] }) {
  const place = places.at(-1);
  return [
    a && [`Like ${a.name}`, { like: a.id }],
    b && place && [`${b.name}, but in ${place.name}`, { like: b.id, place: place.id }],
    c && time && [`${c.name}, in the ${time.name}`, { like: c.id, year: time.name }],
    d && [`${a.name} + ${d.name}`, { like: [a.id, d.id] }],
  ]
    .filter(Boolean)
    .map(([text, values]) => [text, href("books", values)]);
}

function recommendation({ id, title, authors, year, score: total, why, sample }) {
  const reason = (name, value, shared) =>
    (name === "Plot" || shared.length > 0) && [
      h("dt", name),
      h("dd", meter(value), h("span", shared.join(", ") || "no words in common")),
    ];
  const button = (name, text) => quietButton(text, () => add(name, id), title);
  return h(
    "li",
    h(
      "div.title",
      h("a.node-link", { href: nodeHref(id) }, title, invented({ sample })),
      h("span.score", { title: "Score" }, score(total)),
    ),
    h(
      "div.byline",
      h("small", joined([authors, year], ", ")),
      button("like", "More like it"),
      button("unlike", "Less"),
    ),
    h(
      "dl.reasons",
      reason("Plot", why.plot, why.words),
      reason("Place", why.place, why.places),
      reason("Time", why.time, why.years),
    ),
  );
}
