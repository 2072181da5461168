// Plays: a network with its metrics, beside a character's likely lovers.

import { change, changed, current, go, href, nodeHref, readHref, settle } from "../address.js";
import { get, getFile, remembered } from "../api.js";
import { fill, h } from "../dom.js";
import { Network } from "../drawing/network.js";
import { BEND } from "../drawing/subgraph.js";
import { checkbox, select, textField, workFinder } from "../fields.js";
import { dotKey, examples, heading, hint, invented, legend, lineKey, table } from "../parts.js";
import { Region } from "../region.js";
import { count, number, score } from "../words.js";
import { candidatesOf, couplesOf, isLinked } from "./plays-lovers.js";

export const title = "Plays";
export const lead = "Who talks with whom in a play or a novel, and who is likely to love whom.";
export const kinds = ["plays"];
export const also = ["novels"];
export const empty = [
  "No plays are loaded",
  [
    ["A short play, among the samples", "loregraph demo"],
    ["Shakespeare", "loregraph fetch shakedracor --load"],
    ["Your own TEI or plain scripts", "loregraph load plays my-plays/"],
  ],
];

const MOST_DRAWN = 70;
const MOST_LISTED = 200;
const PLAY_LINKS = { copresence: "shared scenes", turns: "exchanged turns" };
const NOVEL_LINKS = { ...PLAY_LINKS, copresence: "shared conversations", mentions: "being named together" };
const TONES = [1, 2, 3, 5, 6, 7]; // of communities; the reds are kept for love
const METRICS = {
  size: "speakers",
  segments: "scenes",
  edges: "links",
  density: "density",
  average_degree: "average degree",
  max_degree: "highest degree",
  diameter: "diameter",
  average_path_length: "average path",
  average_clustering: "clustering",
  components: "components",
};
const COLUMNS = {
  speeches: "Speeches",
  scenes: "Scenes",
  degree: "Degree",
  weighted_degree: "Weighted degree",
  betweenness: "Betweenness",
  closeness: "Closeness",
  eigenvector: "Eigenvector",
};
const FRACTIONS = ["betweenness", "closeness", "eigenvector"];

export function mount({ roles, whole_works: works }) {
  const fields = {
    kind: select("kind", "Links count", Object.entries(PLAY_LINKS)),
    act: select("act", "Act", [["", "all"]]),
    chapters: textField("chapters", "Chapters", "all, or 3-12"),
    ego: checkbox("ego", "Only the character’s circle"),
    character: select("character", "Character", [["", "everyone"]]),
    relation: select("relation", "Likely", [
      ["lover", "lovers"],
      ["spouse", "spouses"],
      ["parent", "parents"],
      ["sibling", "siblings"],
    ]),
  };
  const [stage, lovers, cast] = [
    new Region("Reading the play…"),
    new Region("Ranking the speakers…"),
    new Region("", ""),
  ];
  // The server's files have every speaker, with the metrics.
  const file = (format) => () => getFile(`plays/network.${format}`, askedIn(current().state));
  const network = new Network(
    "The character network",
    (key) => change({ character: key === current().state.get("character") ? null : key }),
    { GEXF: file("gexf"), GraphML: file("graphml"), CSV: file("csv") },
  );
  const [caption, key, metrics] = [h("figcaption"), h("div"), h("dl.metrics")];
  const figure = h("figure", caption, network.element, key, metrics);
  const answers = h(
    "div.with-panel.stage",
    h(
      "div.stack",
      h(
        "div.row",
        ["kind", "act", "chapters", "ego"].map((name) => fields[name].element),
      ),
      stage.element,
    ),
    h(
      "aside.stack",
      { "aria-label": "Lovers" },
      h("div.row.unbroken", fields.character.element, fields.relation.element),
      lovers.element,
    ),
    cast.element,
  );
  let offered;
  fields.chapters.element.hidden = true;

  async function offerChoices(play) {
    if (play === offered) return;
    offered = play;
    const whole = await remembered("plays/network", { play, kind: "copresence" });
    if (play !== offered) return;
    fields.kind.offer(Object.entries(whole.novel ? NOVEL_LINKS : PLAY_LINKS));
    [fields.act.element.hidden, fields.chapters.element.hidden] = [whole.novel, !whole.novel];
    const speakers = whole.nodes.toSorted((a, b) => b.speeches - a.speeches);
    fields.character.offer([["", "everyone"], ...speakers.map((node) => [node.key, node.name])]);
    if (whole.novel) return;
    const { nodes } = await get("explorer/neighbours", { id: whole.play, type: "PART_OF", k: 100 });
    const acts = nodes
      .sort((a, b) => a.id.localeCompare(b.id, "en", { numeric: true }))
      .map((act) => act.name);
    if (play === offered) fields.act.offer([["", "all"], ...[...new Set(acts)].map((name) => [name, name])]);
  }

  function draw(found, couples, character) {
    settle({ play: found.play, ...(!found.novel && { act: found.act }) });
    const nodes = found.nodes.toSorted((a, b) => b.speeches - a.speeches).slice(0, MOST_DRAWN);
    const heaviest = found.edges.reduce((most, edge) => Math.max(most, edge.weight), 1);
    const loves = couples.filter(isLinked);
    network.draw(
      nodes.map((node) => ({
        id: node.key,
        name: node.name,
        tone: TONES[(node.community - 1) % TONES.length],
        title: count(node.speeches, "speech", "speeches"),
        radius: 5 + 13 * Math.sqrt(node.speeches / (nodes[0].speeches || 1)),
        strong: node.key === character,
      })),
      [
        ...found.edges.map(({ source, target, weight }) => ({
          from: source,
          to: target,
          width: 0.5 + 3.5 * (weight / heaviest) ** 1.5,
          length: 1.5 - Math.sqrt(weight / heaviest),
          faint: found.edges.length > 40,
        })),
        ...loves.map((love) => ({
          from: love.character_key,
          to: love.key,
          label: "loves",
          tone: 0,
          width: 2,
          bend: BEND,
          arrow: true,
          dashed: !love.given && !love.curated,
          yours: love.curated,
          length: Infinity,
        })),
      ],
      character,
    );
    const cut =
      found.nodes.length > MOST_DRAWN &&
      ` Drawn: the ${MOST_DRAWN} of ${number(found.nodes.length)} who speak most.`;
    fill(
      caption,
      h("a.node-link", { href: nodeHref(found.play) }, found.title, invented(found)),
      h("a", { href: readHref(found.play) }, "Read it"),
      ", or click a character for their likely lovers.",
      cut,
    );
    fill(
      key,
      legend(
        dotKey(TONES[0], "size: speeches; colour: community"),
        lineKey(`width: ${(found.novel ? NOVEL_LINKS : PLAY_LINKS)[found.kind]}`),
        loves.some((love) => love.given) && lineKey("loves, given", { tone: 0 }),
        loves.some((love) => !love.given && !love.curated) &&
          lineKey("loves, inferred", { tone: 0, dashed: true }),
        loves.some((love) => love.curated) && lineKey("loves, curated", { tone: 0, yours: true }),
      ),
    );
    fill(
      metrics,
      Object.entries(METRICS).map(([name, text]) =>
        h("div", h("dt", text), h("dd", number(found.metrics[name]))),
      ),
    );
    return figure;
  }

  function update(state) {
    for (const field of Object.values(fields)) field.sync(state);
    const [play, character, relation] = ["play", "character", "relation"].map((name) => state.get(name));
    answers.hidden = !play;
    fields.ego.input.disabled = !character;
    if (!play) return;
    offerChoices(play).catch(() => (offered = undefined)); // the network's own error says why
    const asked = askedIn(state);
    const read = (signal) => remembered("plays/network", asked, signal);
    const couples = (own) => remembered("plays/lovers", { play, relation: own });
    stage.load(
      [asked, character],
      (signal) => Promise.all([read(signal), couples(null).catch(() => [])]),
      ([found, best]) => draw(found, best, character),
    );
    cast.load(
      String(state),
      () => read().catch(() => null),
      (found) => found && castOf(found.nodes, state.get("sort")),
    );
    if (character)
      lovers.load(
        [play, character, relation],
        (signal) => get("plays/lovers", { play, character, relation, k: 6 }, signal),
        (found) => {
          settle({ character: found[0]?.character_key ?? character });
          return candidatesOf(found);
        },
      );
    else lovers.load([play, relation], () => couples(relation), couplesOf);
  }

  const example = ({ play, character }) => [
    `${character.name} in ${play.name}`,
    href("plays", { play: play.id, character: character.id.slice(play.id.length + 1) }),
  ];
  const element = [
    heading(title, lead),
    h(
      "div.opening",
      workFinder("Play or novel", ["play", "novel"], (play) => go(href("plays", { play }))),
      examples([
        ...roles.map(example),
        ...works
          .filter(({ novel }) => novel)
          .slice(0, 2)
          .map(({ id, name }) => [name, href("plays", { play: id })]),
      ]),
    ),
    answers,
  ];
  return { element, update };
}

const askedIn = (state) => ({
  play: state.get("play"),
  kind: state.get("kind") ?? "copresence",
  act: state.get("act"),
  chapters: state.get("chapters"),
  ego: state.has("ego") ? state.get("character") : null,
});

function castOf(nodes, sort) {
  const order = Object.hasOwn(COLUMNS, sort) ? sort : "speeches";
  const head = Object.entries(COLUMNS).map(([name, text]) =>
    h(
      "th.number",
      { scope: "col", "aria-sort": name === order && "descending" },
      h("a", { href: changed({ sort: name }) }, text),
    ),
  );
  const row = (node) => [
    h("a", { href: changed({ character: node.key }) }, node.name),
    h("td.unbroken", node.gender, node.gender_method === "inferred" && h("small", " (inferred)")),
    ...Object.keys(COLUMNS).map((name) =>
      h("td.number", (FRACTIONS.includes(name) ? score : number)(node[name])),
    ),
  ];
  return [
    table(
      "The speakers",
      ["Speaker", "Gender", ...head],
      nodes
        .toSorted((a, b) => b[order] - a[order])
        .slice(0, MOST_LISTED)
        .map(row),
      nodes,
    ),
    nodes.length > MOST_LISTED && hint(`And ${count(nodes.length - MOST_LISTED, "more speaker")}.`),
  ];
}
