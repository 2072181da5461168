// A node's facts and links, each with its source and whether it was given or inferred.

import { href, readHref } from "../address.js";
import { get } from "../api.js";
import { addButton, mergeButton, setButton, undoButton, wrongButton } from "../correcting.js";
import { h, joined } from "../dom.js";
import { cardDetail, hint, invented, nodeLink, provenance, sourcesOf } from "../parts.js";
import { Region } from "../region.js";
import { count, kindOf, linkLabel, linkName, number } from "../words.js";
import { TYPES } from "./drugs-evidence.js";

const AT_FIRST = 5;
const MOST = 1000;

const provenanceKey = ({ origin, method, sources }) => JSON.stringify([origin, method, sources]);

/** `addressOf(id)` is where a click on a neighbour leads. */
export function factsOf(
  { node, text, sources, facts, readable, addable, mergeable, settable },
  neighbours,
  addressOf,
) {
  const work = neighbours.links.find(({ type, start }) => type === "CHARACTER_OF" && start === node.id)?.end;
  const pair = ({ name, key, value }) => [
    h("dt", name),
    h("dd", h("bdi", value), " ", key && settable && !value.endsWith("…") && setButton(node, key, value)),
  ];
  return [
    h("h1", h("bdi", node.name), invented(node)),
    h("p.detail", node.kind === "synset" ? kindOf(node.kind).name : cardDetail(node)),
    text && h("p.excerpt", { dir: "auto" }, text),
    sources.length > 0 && h("p.provenance", sourcesOf(sources)),
    node.kind === "drug" &&
      hint(
        "This is literature mining, not medical advice. A missing link does not mean that a pair is safe.",
      ),
    h(
      "p.actions",
      readable && h("a.chip", { href: readHref(node.id) }, "Read it"),
      otherViews(node, neighbours).map(([name, address]) => h("a.chip", { href: address }, name)),
    ),
    h(
      "p.actions.edits",
      addButton(node, addable, work),
      settable && setButton(node),
      mergeable && mergeButton(node, work),
    ),
    neighbours.groups.map((group) => linksOf(group, neighbours, addressOf)),
    [...Map.groupBy(facts, provenanceKey).values()].map((alike) =>
      h("section.group", h("h2", "Properties"), provenance(alike[0]), h("dl.pairs", alike.map(pair))),
    ),
    h("p.provenance", "Id: ", h("code", node.id)),
  ];
}

function otherViews({ id, name, kind }, { links, nodes }) {
  const others = (type) =>
    nodes.filter((card) =>
      links.some((link) => link.type === type && [link.start, link.end].includes(card.id)),
    );
  const partners = others("INTERACTS_WITH")
    .slice(0, 5)
    .map((card) => card.name);
  const [similar, network] = [
    ["Find similar plots", href("books", { like: id })],
    ["Network and lovers", href("plays", { play: id })],
  ];
  if (kind === "novel") return [similar, ["Characters", href("characters", { work: id })], network];
  if (kind === "book" || kind === "film") return [similar];
  if (kind === "play") return [network];
  if (kind === "character")
    return others("CHARACTER_OF").map((play) => [
      "Likely lovers",
      href("plays", { play: play.id, character: id.slice(play.id.length + 1) }),
    ]);
  if (partners.length) return [["Read the sentences", href("drugs", { drug: [name, ...partners] })]];
  return [];
}

function linksOf({ type, outgoing, neighbours: total }, first, addressOf) {
  const { id } = first.node;
  const region = new Region("Reading more…", "");

  function list({ nodes, links }, most) {
    const cards = new Map(nodes.map((card) => [card.id, card]));
    const own = links.filter(
      (link) => link.type === type && (outgoing === null || (link.start === id) === outgoing),
    );
    const byOther = [...Map.groupBy(own, (link) => (link.start === id ? link.end : link.start))].slice(
      0,
      most,
    );
    const shown = byOther.flatMap(([, all]) => all);
    const shared = new Set(shown.map(provenanceKey)).size === 1;
    const k = Math.min(Math.max(4 * most, 25), MOST);
    const more = () =>
      region.load(
        k,
        (signal) => get("explorer/neighbours", { id, type, outgoing, k }, signal),
        (answer) => list(answer, k),
      );
    const left = total - byOther.length;
    return [
      shared && provenance(shown[0]),
      h(
        "ul.links",
        byOther.map(([other, all]) => {
          const said = all.map((link) => [
            h("small", qualities(link, cards.get(other))),
            correction(link, first.node, cards.get(other)),
            evidenceOf(link, first.node, cards.get(other)),
            !shared && provenance(link),
          ]);
          return h(
            "li",
            nodeLink(cards.get(other), addressOf(other)),
            said[0],
            said.slice(1).map((parts) => h("div", parts)),
          );
        }),
      ),
      left > 0 &&
        (most < MOST
          ? h("button.quiet", { type: "button", onclick: more }, `${number(left)} more…`)
          : hint(`${number(left)} more, which a Cypher query can list.`)),
    ];
  }

  region.show(list(first, AT_FIRST));
  return h(
    "section.group",
    h("h2", linkName(type, outgoing ?? true), " ", h("small", number(total))),
    region.element,
  );
}

function correction(link, own, other) {
  const [start, end] = link.start === own.id ? [own, other] : [other, own];
  const said = `${start.name} ${linkLabel(link)} ${end.name}`;
  const type = link.type === "RELATED_TO" && link.relation ? `${link.type}:${link.relation}` : link.type;
  if (link.correction) return undoButton(link.correction, said);
  return link.deniable && wrongButton({ subject: start.id, type, object: end.id }, said);
}

/** A quotation links to its place in the text. A correction's note is in no text, so it has no link. */
function evidenceOf({ type, start, evidence, origin }, own, other) {
  const quoted = evidence && h("q", evidence);
  if (type === "INTERACTS_WITH")
    return [
      quoted,
      h("a.small.more", { href: href("drugs", { drug: [own.name, other.name] }) }, "Read its sentences"),
    ];
  const { kind } = start === own.id ? own : other;
  const isOfWork = origin === "inferred" && (kind === "character" || kindOf(kind).family === "work");
  return quoted && isOfWork
    ? h("a.quotation", { href: readHref(start, { quote: evidence }) }, quoted)
    : quoted;
}

function qualities(link, other) {
  const measures = Object.entries(link.measures).flatMap(([name, value]) =>
    name.endsWith("s")
      ? count(value, name.slice(0, -1))
      : value === 1 && link.origin === "given"
        ? []
        : `${name} ${number(value)}`,
  );
  const named =
    link.type === "INTERACTS_WITH" ? (TYPES[link.relation]?.name ?? link.relation) : link.relation;
  const relation = link.type.startsWith("RELATED") ? linkLabel(link) : link.type !== "IS_A" && named;
  return joined(
    [
      other.kind === "synset" && other.id.replace("wn:", ""),
      other.kind === "mention" && other.detail,
      relation,
      ...measures,
    ],
    " · ",
  );
}
