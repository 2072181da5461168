// Finding and marking parts of a text. Offsets count code points, as the server's do.

/** `text` with each of `spans` marked. A span is `[start, end, make]`. One that overlaps an earlier span is skipped. */
export function marked(text, spans) {
  const letters = [...text];
  const pieces = [];
  let done = 0;
  for (const [start, end, make] of spans.toSorted((a, b) => a[0] - b[0] || b[1] - a[1])) {
    if (start < done) continue;
    pieces.push(letters.slice(done, start).join(""), make(letters.slice(start, end).join("")));
    done = end;
  }
  return [...pieces, letters.slice(done).join("")];
}

const LETTER = "[\\p{L}\\p{N}]";
const BETWEEN_WORDS = `(?:(?<!${LETTER})|(?!${LETTER}))`;

/** Each `[start, end]` of `part` in `text`. With `opens` or `closes`, that end of it may not lie within a word. */
export function placesOf(part, text, { opens = true, closes = true, anyCase = true } = {}) {
  if (!part) return [];
  const escaped = part.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  const [before, after] = [opens, closes].map((wanted) => (wanted ? BETWEEN_WORDS : ""));
  const pattern = new RegExp(before + escaped + after, anyCase ? "giu" : "gu");
  let [units, points] = [0, 0];
  const pointAt = (index) => {
    points += [...text.slice(units, index)].length;
    units = index;
    return points;
  };
  return [...text.matchAll(pattern)].map((match) => [
    pointAt(match.index),
    pointAt(match.index + match[0].length),
  ]);
}
