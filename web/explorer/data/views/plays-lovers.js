// Candidates for a character's lover or kin, with the reasons and the lines behind them.

import { change, readHref } from "../address.js";
import { rightButton, wrongButton } from "../correcting.js";
import { h } from "../dom.js";
import { hint, invented, meter, originBadge } from "../parts.js";
import { asCsv } from "../saving.js";

const COUPLES = 12;
const CAVEAT =
  "Who is addressed is guessed from who speaks before and after, so read the lines before citing them. " +
  "A low score does not show that there is no such relationship.";

/** Whether the graph links the pair: by a high enough score, by a source, or by a correction. */
export const isLinked = ({ supported, given, curated }) => supported || given || curated;

const verdict = ({ curated, given, supported }) => {
  const origin = curated ? "curated" : given ? "given" : supported && "inferred";
  return origin && originBadge(origin);
};

function corrections({ relation, character, character_key: own, id, key, name, supported, given, curated }) {
  const link = { subject: id.slice(0, -key.length) + own, type: "LOVES", object: id };
  const said = `${character} loves ${name}`;
  return (
    relation === "lover" &&
    h(
      "p.actions.edits",
      !given && !curated && rightButton(link, said),
      (supported || given || curated) && wrongButton(link, said),
    )
  );
}

export function candidatesOf(candidates) {
  if (!candidates.length) return hint("Nobody else speaks in this play.");
  const [first] = candidates;
  const isFound = candidates.some(isLinked);
  return [
    h(
      "h2",
      isFound
        ? `${first.character}’s likely ${first.relation}`
        : `No likely ${first.relation} of ${first.character}`,
      invented(first),
    ),
    !isFound && hint("None of these scores high enough to be written to the graph."),
    h(
      "ol.ranking.compact",
      candidates.map((candidate, at) =>
        h(
          "li",
          h(
            "details",
            { open: !at },
            h("summary", h("bdi.name", candidate.name), verdict(candidate), meter(candidate.score)),
            candidate.note && hint(candidate.note),
            reasonsOf(candidate.why),
            corrections(candidate),
          ),
        ),
      ),
    ),
    hint([...candidates.at(-1).why.notes, CAVEAT].join(" ")),
    asCsv("The candidates", candidates),
  ];
}

export function couplesOf(best) {
  if (!best.length) return hint("This play has too few speakers.");
  return [
    h("h2", `Each speaker’s likeliest ${best[0].relation}`, invented(best[0])),
    h(
      "ol.ranking.compact",
      best
        .slice(0, COUPLES)
        .map((couple) =>
          h(
            "li",
            h(
              "div.summary",
              h(
                "button.quiet.name",
                { type: "button", onclick: () => change({ character: couple.character_key }) },
                `${couple.character} → ${couple.name}`,
              ),
              verdict(couple),
              meter(couple.score),
            ),
          ),
        ),
    ),
    hint("Choose one to read the reasons and the lines."),
    asCsv("The couples", best),
  ];
}

function reasonsOf({ reasons, against }) {
  const quoted = new Set();
  const fresh = (line) => !quoted.has(line.text) && quoted.add(line.text);
  const quote = ({ text, speaker, scene, speech, start, end, sample }) =>
    h(
      "blockquote",
      h("p", { dir: "auto" }, text),
      h("a.small", { href: readHref(speech, { start, end }) }, `${speaker} · ${scene}`),
      invented({ sample }),
    );
  const reason =
    (sign) =>
    ({ text, lines }) =>
      h("li", { "data-sign": sign }, sign === "−" && "But: ", text, lines.filter(fresh).map(quote));
  return reasons.length + against.length
    ? h("ul.arguments", reasons.map(reason("+")), against.map(reason("−")))
    : hint("Nothing speaks for it.");
}
