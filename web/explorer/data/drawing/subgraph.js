// Nodes and links of the store, as the nodes and edges of a drawing.

import { h } from "../dom.js";
import { cardDetail, dotKey, invented, legend, lineKey } from "../parts.js";
import { isMutual, kindOf, linkLabel } from "../words.js";

export const BEND = 0.14; // of an edge that another comes back along

export const nodeOf = (card) => ({
  id: card.id,
  name: card.name,
  tone: kindOf(card.kind).tone,
  title: cardDetail(card) + (card.sample ? " · invented" : ""),
});

const isConcept = (card) => kindOf(card.kind).family === "concept";

/** Draws a concept as part of the place, author or other node that means it, unless the concept is `kept`. */
export function withoutDoubles(cards, links, kept) {
  const concepts = new Set(cards.filter(isConcept).map((card) => card.id));
  const meanings = links.filter(
    ({ type, start, end }) => type === "MEANS" && !concepts.has(start) && concepts.has(end) && !kept.has(end),
  );
  const meantBy = new Map(
    [...Map.groupBy(meanings, (link) => link.end)]
      .filter(([, own]) => own.length === 1)
      .map(([concept, [link]]) => [concept, link.start]),
  );
  const drawnAs = (id) => meantBy.get(id) ?? id;
  const pair = ({ start, end }) => JSON.stringify([drawnAs(start), drawnAs(end)].sort());
  const isMoved = ({ start, end }) => meantBy.has(start) || meantBy.has(end);
  const direct = new Set(links.filter((link) => !isMoved(link)).map(pair));
  return {
    nodes: cards.filter((card) => !meantBy.has(card.id)),
    links: links
      .filter((link) => !isMoved(link) || !direct.has(pair(link)))
      .map((link) => ({ ...link, start: drawnAs(link.start), end: drawnAs(link.end) })),
  };
}

/** The card's kind, if a card of another kind has its name. */
export function kindAmong(cards, card) {
  const isNamesake = (other) =>
    other.kind !== card.kind && other.name.toLowerCase() === card.name.toLowerCase();
  return cards.some(isNamesake) ? kindOf(card.kind).name : undefined;
}

/**
 * One edge for each pair, which shows its strongest link. One with a direction says more than one without.
 * If the other end returns that link, there are two edges.
 */
export function edgesOf(links) {
  const weightOf = ({ measures }) => measures.weight ?? measures.score;
  const strength = (link) => (link.denied ? -1 : (weightOf(link) ?? 1));
  const edgeOf = (link) => ({
    from: link.start,
    to: link.end,
    label: linkLabel(link),
    arrow: !isMutual(link.type),
    dashed: link.origin === "inferred",
    yours: ["curated", "own"].includes(link.origin),
    origin: link.origin,
    weight: weightOf(link),
  });
  const ranked = links.toSorted(
    (a, b) =>
      isMutual(a.type) - isMutual(b.type) || strength(b) - strength(a) || a.type.localeCompare(b.type),
  );
  const pairs = Map.groupBy(ranked, (link) => JSON.stringify([link.start, link.end].sort()));
  return [...pairs.values()].flatMap((own) => {
    const [first, ...others] = own.map(edgeOf);
    const back = first.arrow && others.find(({ from, label }) => from === first.to && label === first.label);
    const edge = { ...first, links: [first, ...others] };
    return back ? [edge, { ...back, links: [] }].map((each) => ({ ...each, bend: BEND })) : [edge];
  });
}

export function legendOf(cards) {
  const families = new Map(cards.map((card) => kindOf(card.kind)).map(({ family, tone }) => [family, tone]));
  return legend(
    [...families].map(([family, tone]) => dotKey(tone, family)),
    lineKey("given"),
    lineKey("inferred", { dashed: true }),
    lineKey("yours", { yours: true }),
    cards.some((card) => card.sample) && h("span", "some of this is", invented({ sample: true })),
  );
}
