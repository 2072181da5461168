// Read: passages by meaning, a concordance with its dispersion, or the text of the work that `id` names.

import { change, currentValues, href, readHref } from "../address.js";
import { get } from "../api.js";
import { fill, h, joined } from "../dom.js";
import { strips } from "../drawing/strips.js";
import { select, textField, tokens } from "../fields.js";
import { examples, heading, hint, invented, meter, table, tabs } from "../parts.js";
import { Region } from "../region.js";
import { asCsv } from "../saving.js";
import { count, number } from "../words.js";
import { reader } from "./read-text.js";

export const title = "Read";
export const lead =
  "Find a passage by what happens in it, or every use of a phrase, and read it in its place.";
export const kinds = ["novels", "plays"];
export const also = ["books", "films", "texts", "drugs"];
export const empty = [
  "No whole works are loaded",
  [
    ["A story and a play, among the samples", "loregraph demo"],
    ["Your own novels, as text, EPUB, HTML, DOCX or PDF", "loregraph load novels my-shelf/"],
  ],
];

const PASSAGES = 10;
const LINES_SHOWN = 500;
const MOST_STRIPS = 40;

export function mount(overview) {
  const element = h("div");
  const screens = { search: search(overview), text: reader() };
  let last;
  function update(state) {
    const screen = screens[state.has("id") ? "text" : "search"];
    if (element.firstChild !== screen.element) fill(element, screen.element);
    if (screen === screens.search && last === screens.text) scrollTo(0, 0);
    last = screen;
    screen.update(state);
  }
  return { element, update };
}

function search({ whole_works: works, corpora }) {
  const mode = tabs("show", { passages: "Passages", concordance: "Concordance" }, "Look for");
  const text = textField("text", "What happens, or a phrase", "she refuses his proposal");
  const within = [
    tokens("work", "In one work", {
      kinds: ["novel", "play", "text"],
      works: true,
      single: true,
      placeholder: "A title",
    }),
    select("corpus", "From", [["", "all corpora"], ...corpora.map(({ name }) => [name, name])]),
  ];
  const answer = new Region("Searching the texts…");

  function update(state) {
    for (const field of [mode, text, ...within]) field.sync(state);
    const [asked, scope] = [state.get("text"), currentValues(["work", "corpus"])];
    const question = [asked, scope, mode.value(state)];
    if (!asked) answer.show(hint("Describe a scene. Words in double quotes must stand in it as they are."));
    else if (mode.value(state) === "passages")
      answer.load(
        question,
        (signal) => get("passages", { text: asked, ...scope, k: PASSAGES }, signal),
        passagesOf,
      );
    else {
      const both = (signal) =>
        Promise.all(
          ["concordance", "dispersion"].map((route) => get(route, { phrase: asked, ...scope }, signal)),
        );
      answer.load(question, both, ([lines, counts]) => concordanceOf(asked, lines, counts));
    }
  }

  const submit = (event) => {
    event.preventDefault();
    change();
  };
  const element = h(
    "div",
    heading(title, lead),
    examples(
      works.map(({ id, name }) => [name, readHref(id)]),
      "Open",
    ),
    h(
      "form.stack.question",
      { onsubmit: submit },
      text.element,
      h(
        "div.row.topped",
        h("button.primary", "Find"),
        mode.element,
        within.map((field) => field.element),
      ),
    ),
    h("div.sections", answer.element),
  );
  return { element, update };
}

const citation = ({ title, where, page }) => joined([title, where, page && `p. ${page}`], ", ");
const placeOf = ({ work, start, end }) => readHref(work, { start, end });

function passagesOf(found) {
  if (!found.length) return hint("No passage fits.");
  const item = (passage) =>
    h(
      "li",
      h(
        "div.title",
        h("a.node-link", { href: placeOf(passage) }, citation(passage), invented(passage)),
        meter(passage.verbatim ? passage.score - 1 : passage.score),
      ),
      h("blockquote", h("p", { dir: "auto" }, passage.text)),
    );
  return h("div.question", h("ol.ranking", found.map(item)), asCsv("The passages", found));
}

function concordanceOf(phrase, lines, counts) {
  if (!lines.length) return hint(`No work has “${phrase}”.`);
  const total = counts.reduce((sum, work) => sum + work.count, 0);
  const having = counts.filter((work) => work.count);
  const strip = (work) => ({
    name: work.title,
    href: href("read", { text: phrase, show: "concordance", work: work.work }),
    note: number(work.count),
    marks: work.positions.map((at) => ({ from: at, to: at })),
  });
  const row = (line) => [
    h("td.before", line.left),
    h("td.match", h("a", { href: placeOf(line) }, h("mark", line.match))),
    h("td.after", line.right),
    h("td", h("small", citation(line)), invented(line)),
  ];
  const head = [h("th.before", "Before"), h("th.match", "Phrase"), "After", "Where"];
  return h(
    "div.stack.concordance",
    h("h2", `${count(total, "use")} in ${count(having.length, "work")}`),
    h(
      "figure",
      h(
        "figcaption",
        "Where they stand in each work.",
        having.length > MOST_STRIPS && ` Drawn: the first ${MOST_STRIPS}.`,
      ),
      strips("The dispersion", having.slice(0, MOST_STRIPS).map(strip), ["start", "end"]),
    ),
    asCsv("The counts", counts),
    total > LINES_SHOWN &&
      hint(`The first ${LINES_SHOWN} are shown. The download has ${number(lines.length)}.`),
    table("The concordance", head, lines.slice(0, LINES_SHOWN).map(row), lines),
  );
}
