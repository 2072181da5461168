// The map of the collection, with the liked works and the answers marked.

import { change, nodeHref } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { Scatter } from "../drawing/scatter.js";
import { dotKey, hint, invented, legend, quietButton } from "../parts.js";
import { Region } from "../region.js";
import { csvOf, downloads, pngOf } from "../saving.js";
import { count } from "../words.js";

const DRAWN_UNASKED = 2000; // t-SNE takes seconds for so many works, and minutes for a large collection
const NO_GENRE = "other or none";

export function collectionMap(corpora, like) {
  const region = new Region(
    "Drawing the map…",
    "The first map of a large collection takes minutes. It is kept for the next time.",
  );
  const scatter = new Scatter("The map of the collection", pick);
  const picked = h("p.picked", { role: "status" });
  let titles = new Map();
  const size = corpora.reduce((sum, corpus) => sum + corpus.records, 0);

  function pick(id) {
    const title = titles.get(id);
    fill(
      picked,
      h("bdi.node-link", title),
      quietButton("Add it to the mix", () => like(id)),
      h("a.small", { href: nodeHref(id) }, "Open its facts"),
    );
  }

  function draw(points) {
    titles = new Map(points.map(({ id, title }) => [id, title]));
    const genres = [...Map.groupBy(points, (point) => point.genre)]
      .filter(([genre]) => genre !== NO_GENRE)
      .sort((a, b) => b[1].length - a[1].length)
      .map(([genre]) => genre);
    const tone = (genre) => (genres.includes(genre) ? genres.indexOf(genre) : "none");
    scatter.draw(
      points.map(({ id, title, authors, genre, x, y }) => ({
        id,
        x,
        y,
        name: title,
        detail: authors,
        tone: tone(genre),
      })),
    );
    return h(
      "figure",
      h(
        "figcaption",
        `${count(points.length, "work")}. Similar plots lie close together; click one for its facts, or to add it to the mix.`,
        invented({ sample: points.some((point) => point.sample) }),
      ),
      scatter.element,
      picked,
      downloads("The map", { PNG: () => pngOf(scatter.canvas), CSV: () => csvOf(points) }),
      legend([...genres, NO_GENRE].map((genre) => dotKey(tone(genre), genre))),
    );
  }

  function update(state) {
    const corpus = state.get("corpus");
    if (size < 4) region.show(hint("A map needs at least four works."));
    else if (size <= DRAWN_UNASKED || state.has("map"))
      region.load([corpus], (signal) => get("books/map", { corpus }, signal), draw);
    else {
      region.show(
        h(
          "div.placeholder",
          hint(`The map lays out ${count(size, "work")} by their plots. The first time, that takes minutes.`),
          h("button", { type: "button", onclick: () => change({ map: "true" }) }, "Draw the map"),
        ),
      );
    }
  }

  function mark(liked, answers) {
    scatter.mark(
      new Map([
        ...liked.map((id) => [id, { strong: true }]),
        ...answers.map((id, at) => [id, { rank: at + 1 }]),
      ]),
    );
  }

  return { element: h("section.map", { "aria-label": "Map" }, region.element), update, mark };
}
