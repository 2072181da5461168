// How the graph's kinds, links and numbers are put into words.

// For each kind of node: its name, its family in the legend, and its colour.
const KINDS = {
  novel: ["novel", "work", 0],
  book: ["book", "work", 0],
  film: ["film", "work", 0],
  play: ["play", "work", 0],
  text: ["text", "work", 0],
  author: ["author", "author", 1],
  place: ["place", "place", 2],
  character: ["character", "character", 4],
  year: ["year", "time", 3],
  decade: ["decade", "time", 3],
  century: ["century", "time", 3],
  genre: ["genre", "genre", 5],
  drug: ["drug", "drug", 7],
  synset: ["word sense", "concept", 6],
  term: ["term", "concept", 6],
  entity: ["entity", "concept", 6],
};

// For each type of link: how it reads from its start, and from its end.
const LINKS = {
  BY: ["by", "wrote"],
  IN: ["in the corpus", "holds"],
  HAS_GENRE: ["genre", "works of this genre"],
  SET_IN: ["set in", "the setting of"],
  SET_DURING: ["set during", "the time of"],
  PART_OF: ["part of", "parts"],
  ABOUT: ["about", "a subject of"],
  MEANS: ["means", "meant by"],
  IS_A: ["is a", "kinds and instances"],
  RELATED: ["related to", "related from"],
  CHARACTER_OF: ["character of", "characters"],
  APPEARS_IN: ["appears in", "on stage"],
  SPEAKS: ["speaks", "spoken by"],
  ADDRESSED_TO: ["said to", "is told"],
  SPEAKS_WITH: ["speaks with", "speaks with"],
  LOVES: ["loves", "loved by"],
  RELATED_TO: ["related to", "related from"],
  INTERACTS_WITH: ["interacts with", "interacts with"],
  MEMBER_OF: ["in the class", "members"],
  CONTAINS: ["contains", "contained in"],
  HAS_MENTION: ["mentions", "mentioned in"],
  NAMES: ["names", "mentions"],
  SOURCE_OF: ["source of", "sources"],
};

// For each method that infers a fact: how.
const METHODS = {
  gazetteer: "from a place name in the text",
  dates: "from a date in the text",
  ranker: "by the ranker of lovers",
  mention: "from a word in the text",
  expansion: "from related words in the text",
  counting: "by counting",
  "nearest plots": "from the nearest plots",
  wordnet: "from WordNet",
  text: "from a text’s wording",
  title: "from a document’s title",
  name: "from the name",
  overlap: "from shared neighbours",
  context: "from the context",
  "drug-network": "by linking the names in the loaded texts and vocabularies",
  invented: "from the demo’s sentences",
  relations: "from the speeches",
  characters: "by reading the novel",
  settings: "with the works’ settings",
  default: "by the default model",
  paper: "by the paper’s model",
  "label-rules": "by the rules for labels",
};

const entry = (table, key) => (Object.hasOwn(table, key) ? table[key] : undefined);

export function kindOf(kind) {
  const [name, family, tone] = entry(KINDS, kind) ?? [kind, "other", "none"];
  return { name, family, tone };
}

/** `AtLocation`, `part_holonym` and `SET_IN` as plain words. */
export const plain = (name) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replaceAll("_", " ")
    .toLowerCase();

export const linkName = (type, outgoing = true) =>
  entry(LINKS, type)?.[outgoing ? 0 : 1] ?? `${plain(type)}${outgoing ? "" : " (incoming)"}`;

export const isMutual = (type) => linkName(type, true) === linkName(type, false);

export function linkLabel({ type, relation, denied }) {
  const name = relation && type.startsWith("RELATED") ? plain(relation) : linkName(type);
  return denied && !name.startsWith("not ") ? `not: ${name}` : name;
}

export const methodName = (method) => entry(METHODS, method) ?? `by ${method}`;

export const number = (value) => value.toLocaleString("en", { maximumFractionDigits: 2 });

export const score = (value) => value.toFixed(2).replace("-", "−");

export const count = (many, one, other = `${one}s`) => `${number(many)} ${many === 1 ? one : other}`;

export function shortened(text, length) {
  const letters = [...text];
  return letters.length > length
    ? `${letters
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : text;
}
