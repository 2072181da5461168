// Load: bring files into the store, and manage its corpora and corrections.

import { href, nodeHref } from "../address.js";
import { get } from "../api.js";
import { correctionText, undoButton } from "../correcting.js";
import { h } from "../dom.js";
import { ask, mayEdit, runJob, say, storeChanged } from "../editing.js";
import { labelled } from "../fields.js";
import { heading, hint, invented, notice, quietButton, table, withCode } from "../parts.js";
import { Region } from "../region.js";
import { count, number } from "../words.js";
import { fileLoader } from "./load-files.js";

export const title = "Load";
export const lead = "Bring in your own files, train a model of their authors, or take a corpus out.";

const WITH_AUTHORS = ["texts", "novels", "plays"];
const MOST_LISTED = 200;

export function mount({ corpora, upload_bytes: mostBytes }) {
  const corrections = new Region("Listing the corrections…", "");
  if (corpora.length) corrections.load("all", (signal) => get("correct/list", {}, signal), correctionsOf);
  const element = h(
    "div.reading",
    heading(title, lead),
    mayEdit()
      ? fileLoader(mostBytes)
      : notice("This server only reads. To load and correct here, start it with `loregraph serve --edit`."),
    corpora.length > 0 && [h("h2", "Corpora"), corporaOf(corpora), h("h2", "Your corrections")],
    corrections.element,
  );
  return { element };
}

function corporaOf(corpora) {
  const row = (corpus) => [
    [corpus.name, invented(corpus), corpus.status !== "complete" && h("strong", " (incomplete)")],
    corpus.kind,
    h("td.number", number(corpus.records)),
    mayEdit() &&
      h(
        "span.actions.edits",
        quietButton("Remove", () => remove(corpus), corpus.name),
        WITH_AUTHORS.includes(corpus.kind) &&
          quietButton("Train a style model", () => train(corpus), corpus.name),
      ),
  ];
  const head = ["Corpus", "Kind", h("th.number", "Records"), h("th", { "aria-label": "Actions" })];
  return table("Corpora", head, corpora.map(row), corpora);
}

/** The dialog closes at once, and the job's progress shows above the view. */
function start(route, body, described) {
  runJob(route, body).then(
    ({ result, notices }) => storeChanged([described(result), notices.map((text) => [" ", withCode(text)])]),
    (error) => say(h("span", { role: "alert" }, withCode(error.message))),
  );
}

function remove({ name, records }) {
  const content = [
    h(
      "p",
      `Its ${count(records, "record")} leave the store, with all that was inferred or learnt from them.`,
    ),
    hint("Your files are not touched. Your notes and corrections are kept, and return if you load it again."),
  ];
  ask(`Remove ${name}?`, content, "Remove", () =>
    start("workbench/remove", { corpus: name }, () => `Removed ${name}.`),
  );
}

function train({ name }) {
  const model = h("input", { type: "text", required: true, value: name });
  const label = h("input", { type: "text", placeholder: "author" });
  const described = (info) => [
    `The model ${info.name} learnt from ${count(info.texts, "text")}. `,
    h("a", { href: href("style", { model: info.name }) }, "Try it"),
    ".",
  ];
  ask(
    `A style model of ${name}`,
    [labelled("Its name", model), labelled("What it tells apart", label)],
    "Train",
    () =>
      start(
        "style/train",
        { model: model.value.trim(), corpus: name, label: label.value.trim() || null },
        described,
      ),
  );
}

function correctionsOf(all) {
  if (!all.length)
    return hint("There are none yet. Correct a fact where it is shown, as in a node’s facts in the graph.");
  const row = (correction) => [
    h("td.prose", h("a", { href: nodeHref(correction.subject) }, correctionText(correction))),
    correction.note,
    [correction.by, h("small.unbroken", ` ${correction.at.slice(0, 10)}`)],
    correction.status,
    undoButton(correction.id, correctionText(correction)),
  ];
  const head = ["Correction", "Note", "By", "Status", h("th", { "aria-label": "Actions" })];
  return [
    all.length > MOST_LISTED &&
      hint(`The last ${MOST_LISTED} are shown. The download has all ${number(all.length)}.`),
    table("The corrections", head, all.slice(-MOST_LISTED).reverse().map(row), all),
  ];
}
