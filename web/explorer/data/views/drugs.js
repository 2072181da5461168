// Drugs: what the loaded texts report of each pair, as a matrix and a network.

import { change, changed, current, href } from "../address.js";
import { get, getFile } from "../api.js";
import { h, joined, set } from "../dom.js";
import { Network } from "../drawing/network.js";
import { tokens } from "../fields.js";
import { examples, heading, hint, invented, legend, lineKey, notice, table, withCode } from "../parts.js";
import { Region } from "../region.js";
import { downloads } from "../saving.js";
import { count } from "../words.js";
import { evidenceOf, TYPES } from "./drugs-evidence.js";

export const title = "Drugs";
export const lead = "What the loaded texts report of each pair of drugs, with the sentences that say so.";
export const kinds = ["drugs"];
export const empty = [
  "No drug texts are loaded",
  [
    ["A few sentences, among the samples", "loregraph demo"],
    ["The annotated DDI-2013 corpus, for non-commercial use", "loregraph fetch ddi2013 --load"],
    ["Your own labels or abstracts", "loregraph load drugs labels/"],
  ],
];

const SENTENCES = 25;
const STATUSES = {
  none_found: "none found",
  unknown_drug: "not checked",
  uncertain_name: "uncertain name",
  same_drug: "one drug",
};

// A comma between digits belongs to a chemical's name, as in 1,25-dihydroxyvitamin D.
const split = (text) =>
  text
    .split(/[;\n\t]|(?<!\d),|,(?!\d)/)
    .map((name) => name.trim())
    .filter(Boolean);
const isPair = (pair, names) => names.includes(pair.a) && names.includes(pair.b);

export function mount({ drug_lists: lists }) {
  const field = tokens("drug", "Drugs, brands or classes", {
    kinds: ["drug"],
    placeholder: "Names, with commas between them",
    split,
  });
  const [overview, evidence] = [new Region("Checking the pairs…"), new Region("Reading the sentences…", "")];
  const panel = h("aside", { "aria-label": "Sentences" }, evidence.element);
  let [pairs, cells, choose] = [[], new Map(), undefined];

  function pick(pair) {
    change({ pair: [pair.a, pair.b] });
    if (panel.offsetLeft === overview.element.offsetLeft) panel.scrollIntoView({ block: "start" }); // it lies below
  }

  function draw(found, asked) {
    const names = [...new Set(found.flatMap(({ a, b }) => [a, b]))].sort(
      (a, b) => asked.indexOf(a) - asked.indexOf(b),
    );
    pairs = found;
    cells = new Map(pairs.map((pair) => [pair, cell(pair, () => pick(pair))]));
    const unknown = new Map(pairs.flatMap((pair) => Object.entries(pair.suggestions)));
    const uncertain = new Set(pairs.flatMap((pair) => Object.values(pair.uncertain)));
    const reported = pairs.filter((pair) => pair.status === "reported");
    const sample = pairs.some((pair) => pair.sample);
    const network = new Network("Reported interactions", (name) =>
      pick(pairs.find((pair) => pair.a === name || pair.b === name)),
    );
    choose = (chosen) =>
      network.draw(
        names.map((name, at) => ({
          id: name,
          name,
          tone: 7,
          strong: [chosen.a, chosen.b].includes(name),
          ...onRing(at / names.length),
          ...(unknown.has(name) && { tone: "none", note: "unknown" }),
        })),
        reported.map((pair) => ({
          from: pair.a,
          to: pair.b,
          tone: TYPES[pair.type].tone,
          links: [{ from: pair.a, to: pair.b, label: pair.type, weight: pair.score }],
          dashed: pair.about === "class",
          width: pair === chosen ? 5 : 1.8,
          onPick: () => pick(pair),
        })),
      );
    set(network.element, { "--height": `${Math.min(220 + 18 * names.length, 720)}px` });
    showPair(current().state);
    return h(
      "div.stack",
      [...unknown].map(([name, near]) => unknownNote(name, near, asked)),
      [...uncertain].map(notice),
      pairs[0].unread > 0 &&
        !pairs[0].behind &&
        h(
          "p.notice",
          `Still unread, and so not counted: ${count(pairs[0].unread, "document")}. `,
          withCode("Run `loregraph drugs extract --corpus NAME`."),
        ),
      h("h2", `${count(reported.length, "pair")} of ${pairs.length} reported`, invented({ sample })),
      matrix(names, cells),
      downloads("The report", { HTML: () => report(names, "html"), CSV: () => report(names, "csv") }),
      h(
        "figure",
        network.element,
        legend(
          Object.values(TYPES).map(({ name, tone }) => lineKey(name, { tone })),
          lineKey("said only of a class", { dashed: true }),
        ),
      ),
    );
  }

  function showPair(state) {
    const chosen = pairs.find((pair) => isPair(pair, state.getAll("pair"))) ?? pairs[0];
    if (!chosen) return evidence.show();
    for (const [pair, button] of cells) set(button, { "aria-pressed": String(pair === chosen) });
    choose(chosen);
    const drug = [chosen.a, chosen.b];
    evidence.load(
      drug,
      (signal) => get("drugs/check", { drug, k: SENTENCES }, signal),
      ([pair]) => evidenceOf(pair),
    );
  }

  let listed;
  function update(state) {
    field.sync(state);
    const drug = [...new Set(state.getAll("drug").map((name) => name.trim().replace(/\s+/g, " ")))];
    if (listed !== (listed = JSON.stringify(drug))) pairs = [];
    showPair(state);
    if (drug.length < 2)
      overview.show(
        hint(drug.length ? "Add another drug. Part names with commas." : "Name two drugs or more."),
      );
    else
      overview.load(
        drug,
        (signal) => get("drugs/check", { drug, k: 1 }, signal),
        (found) => draw(found, drug),
      );
  }

  const element = [
    heading(title, lead),
    h(
      "p.notice.caveat",
      h("strong", "This is literature mining, not medical advice."),
      " “None found” means only that no loaded text reports an interaction. It does not mean that a pair is safe.",
    ),
    h(
      "div.opening",
      field.element,
      examples(lists.map((drug) => [drug.join(", "), href("drugs", { drug })])),
    ),
    h("div.with-panel", overview.element, panel),
  ];
  return { element, update };
}

function onRing(share) {
  const away = { x: -Math.cos(2 * Math.PI * share), y: -Math.sin(2 * Math.PI * share) };
  return { at: [0.5 + 0.26 * away.x, 0.5 + 0.38 * away.y], away };
}

function unknownNote(name, near, asked) {
  const instead = (spelling) =>
    h("a", { href: changed({ drug: asked.map((own) => (own === name ? spelling : own)) }) }, spelling);
  return h(
    "p.notice",
    `No loaded source names “${name}”, so its pairs were not checked.`,
    near.length > 0 && [" Did you mean ", joined(near.map(instead), " or "), "?"],
  );
}

const report = (drug, format) => getFile("drugs/report", { drug, format });

function cell(pair, onclick) {
  const type = TYPES[pair.type];
  const text = type?.name ?? STATUSES[pair.status];
  const notes = [
    type &&
      (pair.about === "class"
        ? "of a class"
        : pair.sentences
          ? count(pair.sentences, "sentence")
          : "curated"),
    pair.denying_sentences > 0 && (type ? "also denied" : "denied"),
    pair.status !== "same_drug" && pair.shared.length > 0 && `both contain ${pair.shared.join(" and ")}`,
  ];
  const note = notes.filter(Boolean).join(", ");
  return h(
    "button.cell",
    {
      type: "button",
      onclick,
      "data-tone": type?.tone,
      "data-dashed": pair.about === "class",
      "aria-label": `${pair.a} and ${pair.b}: ${[text, note].filter(Boolean).join(", ")}`,
    },
    text,
    note && h("small", note),
  );
}

/** The lower triangle, which has each pair once. */
function matrix(names, cells) {
  const buttons = new Map(
    [...cells].flatMap(([{ a, b }, button]) => [
      [`${a}\n${b}`, button],
      [`${b}\n${a}`, button],
    ]),
  );
  const columns = names.slice(0, -1);
  const frame = table(
    "The pairs",
    [h("th", { "aria-label": "Drug" }), ...columns],
    names
      .slice(1)
      .map((name, row) => [
        h("th", { scope: "row" }, name),
        ...columns.map((other, at) => at <= row && buttons.get(`${name}\n${other}`)),
      ]),
  );
  frame.classList.add("matrix");
  return frame;
}
