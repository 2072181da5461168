// Style: whose a text is like, by a trained model, and the n-grams that tell.

import { change, current, href } from "../address.js";
import { get, rememberedPost } from "../api.js";
import { fill, h } from "../dom.js";
import { select, textArea } from "../fields.js";
import { marked, placesOf } from "../marking.js";
import { emptyState, examples, heading, hint, invented, meter } from "../parts.js";
import { Region } from "../region.js";
import { asCsv } from "../saving.js";
import { count, shortened } from "../words.js";

export const title = "Style";
export const lead = "Paste a text, and see whose style it is most like, and which habits tell.";
export const kinds = ["texts"];
export const also = ["novels", "plays"];
export const empty = [
  "No authored texts are loaded",
  [
    ["A few texts and a model, among the samples", "loregraph demo"],
    ["Your own texts, in a folder for each author", "loregraph load texts my-texts/"],
    ["And then a model of them", "loregraph style train my-model --corpus my-texts"],
  ],
];

const CANDIDATES = 8;

export function mount({ corpora, passages }) {
  const text = textArea("text", "A text. The longer, the surer the answer.", { rows: 4 });
  const model = select("model", "Model", [], { candidate: null });
  const [page, answer] = [new Region("Looking for models…", ""), new Region("Reading the text…")];
  const [about, samples] = [h("p.hint"), h("div")];
  let models = [];

  const submit = (event) => {
    event.preventDefault();
    change({ model: model.input.value, candidate: null });
  };

  function offer(found) {
    models = found;
    if (!models.length) {
      return emptyState(
        "No model is trained yet",
        corpora
          .slice(0, 3)
          .map(({ name }) => [
            `A model of the authors in ${name}`,
            `loregraph style train my-model --corpus ${quoted(name)}`,
          ]),
      );
    }
    model.offer(models.map(({ name }) => [name, name]));
    ask(current().state);
    return [
      samples,
      h(
        "form.stack.question",
        { onsubmit: submit },
        text.element,
        h("div.row", h("button.primary", "Compare"), model.element, about),
      ),
      h("div.sections", answer.element),
    ];
  }

  function ask(state) {
    text.sync(state);
    model.sync(state);
    const chosen = models[model.input.selectedIndex] ?? models[0];
    fill(
      about,
      `It tells the ${chosen.label}, and learnt from ${count(chosen.texts, "text")} of ${chosen.corpora.join(", ")}.`,
      chosen.accuracy !== null && ` Of held-out texts it got ${Math.round(100 * chosen.accuracy)}% right.`,
      invented(chosen),
    );
    fill(
      samples,
      examples(
        passages
          .filter((passage) => chosen.corpora.includes(passage.corpus))
          .slice(0, 4)
          .map((passage) => [
            [passage.author, shortened(passage.text, 36)].filter(Boolean).join(": "),
            href("style", { model: chosen.name, text: passage.text }),
          ]),
        "Try a text of its corpus",
      ),
    );
    if (!state.get("text")?.trim()) return answer.show();
    const body = { model: state.get("model") ?? chosen.name, text: state.get("text"), k: CANDIDATES };
    answer.load(
      [body, state.get("candidate")],
      (signal) => rememberedPost("style/predict", body, signal),
      (candidates) => verdictOf(body.text, candidates, state.get("candidate")),
    );
  }

  function update(state) {
    if (models.length) ask(state);
    else page.load("models", () => get("style/models"), offer);
  }

  return { element: [heading(title, lead), page.element], update };
}

const quoted = (name) => (/^[\w.-]+$/.test(name) ? name : `'${name.replaceAll("'", "'\\''")}'`);

function verdictOf(text, candidates, asked) {
  const [best] = candidates;
  const chosen = candidates.find((candidate) => candidate.label === asked) ?? best;
  const { ngrams, avoided, note } = chosen.why;
  const row = (candidate) =>
    h(
      "li",
      { "aria-current": candidate === chosen && "true" },
      h(
        "div.summary",
        h(
          "button.quiet.name",
          { type: "button", onclick: () => change({ candidate: candidate.label }) },
          candidate.label,
        ),
        meter(candidate.score),
      ),
    );
  return h(
    "div.verdict",
    h(
      "section.stack",
      h("h2", best.answer === best.label ? `Most like ${best.label}` : "Like none of these", invented(best)),
      note && h("p.notice", note),
      h(
        "ol.ranking.compact",
        candidates.map(row),
        best.none_of_these != null &&
          h("li.other", h("div.summary", h("i.name", "none of these"), meter(best.none_of_these))),
      ),
      asCsv("The candidates", candidates),
    ),
    h(
      "section.stack",
      h("h2", `What speaks for ${chosen.label}`),
      ngrams.length ? ngramsOf(ngrams) : hint("Nothing in this text does."),
      avoided.length > 0 && [hint("And what the text uses tellingly seldom:"), ngramsOf(avoided.slice(0, 5))],
      hint("␣ is a space, and 0 is any digit."),
      asCsv(
        "The n-grams",
        [ngrams, avoided].flatMap((own, seldom) => own.map((each) => ({ ...each, seldom: Boolean(seldom) }))),
      ),
    ),
    h("section.stack", h("h2", "In the text"), h("p.passage", { dir: "auto" }, highlighted(text, ngrams))),
  );
}

function ngramsOf(ngrams) {
  const heaviest = Math.max(...ngrams.map(({ weight }) => Math.abs(weight)));
  return h(
    "ul.ngrams",
    ngrams.map(({ ngram, category, weight }) =>
      h(
        "li",
        h("code", ngram.replaceAll(" ", "␣").replaceAll("\n", "↵")),
        h("small", category),
        meter(weight, Math.abs(weight) / heaviest),
      ),
    ),
  );
}

/** The text with each telling n-gram marked, where it stands as its category says. */
function highlighted(text, ngrams) {
  const zeroed = (own) => own.replace(/\d/g, "0");
  const searched = zeroed(text);
  const spans = ngrams.flatMap(({ ngram, category }) => {
    const whole = category === "words" || category === "whole-word";
    const how = {
      opens: whole || category === "prefix",
      closes: whole || category === "suffix",
      anyCase: category === "words",
    };
    return placesOf(zeroed(ngram), searched, how);
  });
  const joined = []; // n-grams that overlap share one mark
  for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
    if (start < joined.at(-1)?.[1]) joined.at(-1)[1] = Math.max(joined.at(-1)[1], end);
    else joined.push([start, end, (found) => h("mark", found)]);
  }
  return marked(text, joined);
}
