// Nodes and links of the store, as the nodes and edges of a drawing.

import { cardDetail, dotKey, legend, lineKey } from "../parts.js";
import { isMutual, kindOf, linkLabel } from "../words.js";

export const nodeOf = (card) => ({ id: card.id, name: card.name, tone: kindOf(card.kind).tone, title: cardDetail(card) });

/** One edge for each pair. It is dashed if all of its links were inferred. */
export function edgesOf(links) {
  const pairs = Map.groupBy(links, (link) => JSON.stringify([link.start, link.end].sort()));
  return [...pairs.values()].map((all) => {
    const [first] = all;
    const directed = all.filter((link) => !isMutual(link.type));
    const { start, end } = directed[0] ?? first;
    return {
      from: start,
      to: end,
      label: [...new Set([...directed, ...all].map(linkLabel))].slice(0, 2).join(", "),
      arrow: directed.length > 0 && directed.every((link) => link.start === start),
      dashed: all.every((link) => link.origin === "inferred"),
    };
  });
}

export function legendOf(cards) {
  const families = new Map(cards.map((card) => kindOf(card.kind)).map(({ family, tone }) => [family, tone]));
  return legend([...families].map(([family, tone]) => dotKey(tone, family)), lineKey("given"), lineKey("inferred", { dashed: true }));
}
