// A novel's characters: their names, how much they are mentioned and speak, and where in the book.

import { go, href, nodeHref, readHref, settle } from "../address.js";
import { get } from "../api.js";
import { mergeButton } from "../correcting.js";
import { h } from "../dom.js";
import { strips } from "../drawing/strips.js";
import { workFinder } from "../fields.js";
import { examples, heading, hint, invented, table } from "../parts.js";
import { Region } from "../region.js";
import { count, number } from "../words.js";

export const title = "Characters";
export const lead = "Who is in a novel, by what names, and where in the book.";
export const kinds = ["novels"];
export const empty = [
  "No novels are loaded",
  [
    ["A story, among the samples", "loregraph demo"],
    ["Your own novels, as text, EPUB, HTML, DOCX or PDF", "loregraph load novels my-shelf/"],
  ],
];

const MOST_STRIPS = 15;

export function mount({ whole_works: works }) {
  const cast = new Region(
    "Reading the novel…",
    "A novel is read for its characters once, which can take a minute.",
  );

  function update(state) {
    const name = state.get("work");
    if (!name) return cast.show();
    const ask = async (signal) => {
      const work = await get("explorer/work", { name, kind: "novel" }, signal);
      return [work, await get("books/characters", { work: work.id }, signal)];
    };
    cast.load(name, ask, (found) => castOf(...found));
  }

  const element = [
    heading(title, lead),
    h(
      "div.opening",
      workFinder("Novel", ["novel"], (work) => go(href("characters", { work }))),
      examples(
        works.filter(({ novel }) => novel).map(({ id, name }) => [name, href("characters", { work: id })]),
      ),
    ),
    cast.element,
  ];
  return { element, update };
}

function castOf(work, members) {
  settle({ work: work.id });
  if (!members.length) return hint(`No characters were found in ${work.name}.`);
  const chapters = members[0].by_chapter.length;
  const strip = ({ id, name, mentions, by_chapter: counts }) => ({
    name,
    href: nodeHref(id),
    note: number(mentions),
    marks: counts.map((many, at) => ({
      from: at / chapters,
      to: (at + 1) / chapters,
      strength: Math.sqrt(many / Math.max(...counts, 1)),
      title: `Chapter ${at + 1}: ${count(many, "mention")}`,
    })),
  });
  const row = (member) => [
    [
      h("a.node-link", { href: nodeHref(member.id) }, member.name),
      member.narrator && h("small", " narrator"),
    ],
    h("td.prose", member.aliases.filter((alias) => alias !== member.name).join(", ")),
    h("td.unbroken", member.gender),
    h("td.number", number(member.mentions)),
    h("td.number", number(member.speeches)),
    member.start !== null &&
      h("a", { href: readHref(work.id, { start: member.start, end: member.start }) }, member.first ?? "read"),
    h(
      "span.actions.edits.unbroken",
      member.speeches > 0 &&
        h("a.small", { href: href("plays", { play: work.id, character: member.key }) }, "Lovers"),
      " ",
      mergeButton({ ...member, kind: "character" }, work.id),
    ),
  ];
  const head = [
    "Name",
    "Also called",
    "Gender",
    h("th.number", "Named"),
    h("th.number", "Speeches"),
    "First in",
    h("th", { "aria-label": "Actions" }),
  ];
  return h(
    "div.stack",
    h(
      "figure",
      h(
        "figcaption",
        h("a.node-link", { href: nodeHref(work.id) }, work.name, invented(work)),
        h("a", { href: readHref(work.id, { speakers: "true" }) }, "Read it"),
        ", or see its ",
        h("a", { href: href("plays", { play: work.id }) }, "network"),
        ". The darker a chapter, the more it mentions that character.",
      ),
      strips("Who is present", members.slice(0, MOST_STRIPS).map(strip), ["first chapter", "last chapter"]),
    ),
    hint(
      "All of this is inferred from the text. One person may stand under two names, and a place may be taken for one.",
    ),
    table("The characters", head, members.map(row), members),
  );
}
