// Concepts: a text's senses, its expansion, and labels for its words, drawn with their paths.

import { change, current, href, nodeHref } from "../address.js";
import { post, rememberedPost } from "../api.js";
import { h } from "../dom.js";
import { select, textArea } from "../fields.js";
import { marked } from "../marking.js";
import { examples, heading, hint, invented, meter, table } from "../parts.js";
import { Region } from "../region.js";
import { pathsOf } from "./concepts-paths.js";

export const title = "Concepts";
export const lead = "Which sense each word has, what the words lead to, and what they have in common.";
export const kinds = ["wordnet", "conceptnet", "yago", "rdf"];
export const empty = [
  "No knowledge base is loaded",
  [
    ["WordNet, which the senses come from", "loregraph load wordnet"],
    ["Commonsense knowledge", "loregraph fetch conceptnet --load"],
    ["Your own thesaurus", "loregraph load rdf thesaurus.ttl"],
  ],
];

const SHOWN = 8;
const LONGEST_ITEM = 6; // words
const FIRST_SENTENCE = /^[^\n]{20,200}?[a-z]{3}[.!?](?=\s|$)/;

export function mount({ sentences, works = [], word_lists: lists, corpora }) {
  const openings = works.flatMap(({ opening }) => opening?.match(FIRST_SENTENCE) ?? []).slice(0, 1);
  const text = textArea("text", "A text, or words with commas between them", { rows: 2 });
  const options = [
    select("kb", "Knowledge", [
      ["both", "both kinds"],
      ["commonsense", "commonsense"],
      ["encyclopedic", "encyclopedic"],
    ]),
    select("support", "Words that must agree", [
      ["", "2, or else 1"],
      ["1", "1"],
      ["2", "2"],
      ["3", "3"],
    ]),
    select("method", "Method", [
      ["default", "default"],
      ["paper", "the paper’s"],
    ]),
  ];
  const slow = "The first question after a start reads the knowledge bases, which can take half a minute.";
  const [senses, expansion, labels] = [
    "Choosing the senses…",
    "Following the links…",
    "Looking for labels…",
  ].map((waiting) => new Region(waiting, slow));
  const answers = h(
    "div.sections",
    h("section", h("h2", "Senses"), senses.element),
    h(
      "section",
      h("h2", "Expansion"),
      hint("What the words lead to, though the text does not name it."),
      expansion.element,
    ),
    h("section", h("h2", "Labels"), hint("Names for what the words have in common."), labels.element),
  );
  const hasWordNet = corpora.some((corpus) => corpus.kind === "wordnet");
  const drawn = {};

  function draw(key, found) {
    drawn[key] = pathsOf(key, found);
    drawn[key].sync?.(current().state);
    return drawn[key].element;
  }

  function update(state) {
    for (const part of [text, ...options, ...Object.values(drawn)]) part.sync?.(state);
    const given = state.get("text")?.trim();
    answers.hidden = !given;
    if (!given) return;
    const common = { kb: state.get("kb") ?? "both", method: state.get("method") ?? "default" };
    const ranked = { ...common, support: state.get("support"), k: SHOWN };
    const question = [given, ranked];
    const chosen = (signal) => rememberedPost("concepts/senses", { text: given, ...common }, signal);
    const label = async (signal) => {
      const words = listIn(given) ?? (hasWordNet ? wordsOf(await chosen()) : given.split(/\s+/));
      return words.length ? post("concepts/label", { words, ...ranked }, signal) : [];
    };
    senses.load(question, chosen, (found) => sensesOf(given, found));
    expansion.load(
      question,
      (signal) => post("concepts/expand", { text: given, ...ranked }, signal),
      (found) => draw("expansion", found),
    );
    labels.load(question, label, (found) => draw("label", found));
  }

  const submit = (event) => {
    event.preventDefault();
    change({ expansion: null, label: null });
  };
  const element = [
    heading(title, lead),
    examples(
      [...sentences, ...openings, ...lists.map((words) => words.join(", "))].map((example) => [
        example,
        href("concepts", { text: example }),
      ]),
    ),
    h(
      "form.stack.question",
      { onsubmit: submit },
      text.element,
      h(
        "div.row",
        h("button.primary", "Analyse"),
        options.map((field) => field.element),
      ),
    ),
    answers,
  ];
  return { element, update };
}

/** The items of a list, or null for running text. Most of a list's items have up to three words. */
function listIn(text) {
  const items = text
    .split(/[,;\n]/)
    .map((item) => item.trim())
    .filter(Boolean);
  const lengths = items.map((item) => item.split(/\s+/).length).sort((a, b) => a - b);
  return items.length > 1 && lengths[(items.length - 1) >> 1] <= 3 && lengths.at(-1) <= LONGEST_ITEM
    ? items
    : null;
}

/** The words of a running text to label: its nouns, or all its words if it has fewer than two nouns. */
function wordsOf(senses) {
  const nouns = senses.filter((sense) => /\.n\.\d+$/.test(sense.synset));
  return [...new Set((nouns.length > 1 ? nouns : senses).map((sense) => sense.text))];
}

function sensesOf(text, senses) {
  if (!senses.length) return hint("WordNet knows none of these words. It reads English.");
  const address = (sense) => nodeHref(`wn:${sense.synset}`);
  const gloss = (sense) => (word) =>
    h("span.gloss", { title: sense.definition }, h("mark", word), h("small", sense.synset));
  const distinct = [
    ...new Map(senses.map((sense) => [`${sense.text.toLowerCase()} ${sense.synset}`, sense])).values(),
  ];
  return [
    h(
      "p.glossed",
      marked(
        text,
        senses.map((sense) => [sense.start, sense.end, gloss(sense)]),
      ),
    ),
    table(
      "Senses",
      ["Word", "Sense", "Definition", "Score"],
      distinct.map((sense) => [
        sense.text,
        [h("a", { href: address(sense) }, sense.synset), invented(sense)],
        h("td.prose", sense.definition),
        meter(sense.score),
      ]),
      senses,
    ),
  ];
}
