// The sentences behind one pair of drugs, with the two names highlighted.

import { readHref } from "../address.js";
import { wrongButton } from "../correcting.js";
import { h, joined } from "../dom.js";
import { marked, placesOf } from "../marking.js";
import { invented, originBadge, withCode } from "../parts.js";
import { count, methodName, number, score } from "../words.js";

export const TYPES = {
  mechanism: {
    name: "mechanism",
    tone: 1,
    meaning: "One changes how the body takes up, breaks down or clears the other",
  },
  effect: { name: "effect", tone: 0, meaning: "An effect of taking both" },
  advise: { name: "advice", tone: 3, meaning: "Advice on taking both" },
  int: { name: "unspecified", tone: 5, meaning: "An interaction of which nothing more is said" },
};

const NOT_INFERRED = ["given", "invented", "curated"];

const ADVICE = {
  contraindicated: "Contraindicated",
  avoid: "Avoid",
  adjust_dose: "Adjust the dose",
  monitor: "Monitor",
  caution: "Caution",
};

export function evidenceOf(pair) {
  const named = (asked, known) =>
    known && known.toLowerCase() !== asked.toLowerCase() ? `${asked} (${known})` : asked;
  const section = (title, shown, total, draw) => {
    const sentences = shown.filter((found) => found.sentence).length;
    const counted =
      sentences < total ? `the surest ${sentences} of ${number(total)}` : count(total, "sentence");
    return shown.length > 0 && h("section.group", h("h2", title, " ", h("small", counted)), shown.map(draw));
  };
  const about = (what) => pair.evidence.filter((evidence) => evidence.about === what);
  return [
    h("h2", named(pair.a, pair.a_drug), " and ", named(pair.b, pair.b_drug), invented(pair)),
    h("p.detail", withCode(pair.note)),
    pair.about === "drugs" &&
      wrongButton(
        { subject: pair.a_drug, type: "INTERACTS_WITH", object: pair.b_drug },
        `${pair.a_drug} interacts with ${pair.b_drug}`,
      ),
    readings(pair.directions, pair.advice, true),
    section("Said of the drugs", about("drugs"), pair.sentences, reportOf),
    section("Said not to interact", pair.denials, pair.denying_sentences, denialOf),
    section("Said of a class", about("class"), pair.class_sentences, reportOf),
  ];
}

function readings(directions, advice, quoted) {
  return [
    ...directions.map((direction) => h("p.finding", h("strong", "Direction: "), directionOf(direction))),
    ...advice.map(({ kind, words }) =>
      h("p.finding", h("strong", ADVICE[kind]), quoted && [": ", h("q", words)]),
    ),
  ];
}

function directionOf({ actor, affected, quantity, change }) {
  const what = quantity === "exposure" ? "the exposure to" : "the effect of";
  return `${actor} ${change === "rises" ? "raises" : "lowers"} ${what} ${affected}`;
}

function reportOf(evidence) {
  const { type, method, sentence_method: read, direction, advice } = evidence;
  const given = NOT_INFERRED.includes(method);
  const byModel = !NOT_INFERRED.includes(read);
  return h(
    "blockquote",
    { "data-tone": TYPES[type].tone },
    sentenceOf(evidence),
    readings(direction ? [direction] : [], advice, false),
    provenance(evidence, given ? (method === "curated" ? "curated" : "given") : "inferred", [
      byModel && `${methodName(read)}, score ${score(evidence.score)}`,
      h("span", { title: TYPES[type].meaning }, TYPES[type].name),
    ]),
  );
}

function denialOf(denial) {
  return h(
    "blockquote.denial",
    sentenceOf(denial),
    provenance(denial, "inferred", ["a denial, by its wording"]),
  );
}

function sentenceOf({ sentence, a, b }) {
  if (!sentence) return h("p", `A correction links ${a} with ${b}.`);
  const spans = [a, b].flatMap((name, side) =>
    mentionsOf(name, sentence).map((span) => [...span, (text) => h("mark", { "data-side": side }, text)]),
  );
  return h("p", marked(sentence, spans));
}

function provenance({ sentence, via, document, title, headings, sample }, origin, details) {
  const source = [title, ...headings].join(" › ");
  return h(
    "p.provenance",
    originBadge(origin),
    invented({ sample }),
    " ",
    joined(
      [
        ...details,
        document ? h("a", { href: readHref(document, { quote: sentence }) }, source) : source,
        ...via,
      ],
      " · ",
    ),
  );
}

/** A name in several parts, as "loop diuretics" in "loop and thiazide diuretics", is found word by word. */
function mentionsOf(name, sentence) {
  const found = [true, false]
    .map((whole) => placesOf(name, sentence, { opens: whole, closes: whole }))
    .find((places) => places.length);
  return found ?? name.split(/\s+/).flatMap((word) => placesOf(word, sentence));
}
