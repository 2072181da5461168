// Where along a text something is: one strip for each work or character, as SVG.
// A row is {name, href, note, marks}. A mark is {from, to, strength, title, href}, in shares of the strip.

import { fill, h, set, svg } from "../dom.js";
import { downloads, picturesOf } from "../saving.js";
import { shortened } from "../words.js";

const ROW = 26;
const MARGIN = 14;
const NOTE_WIDTH = 46;
const THINNEST = 1.5;
const LETTER_WIDTH = 7.5;

/** `ends` are the words under the two ends of the strips. */
export function strips(label, rows, ends) {
  const height = (rows.length + 1) * ROW;
  const surface = svg("svg.strips", { role: "group", "aria-label": label, height });

  function paint(width) {
    const left = Math.min(220, 0.36 * width);
    const length = width - left - NOTE_WIDTH - MARGIN;
    const linked = (href, shape) =>
      href ? svg("a", { href, tabindex: shape.tagName === "rect" && -1 }, shape) : shape;
    const row = ({ name, href, note, marks }, at) => {
      const box = (from, to) => ({
        x: left + from * length,
        y: 5,
        width: Math.max((to - from) * length, THINNEST),
        height: ROW - 8,
      });
      return set(
        svg(
          "g",
          linked(
            href,
            svg(
              "text.name",
              { x: left - 8, y: 19 },
              shortened(name, Math.floor((left - MARGIN) / LETTER_WIDTH)),
            ),
          ),
          svg("rect.ground", box(0, 1)),
          marks.map((mark) =>
            linked(
              mark.href,
              svg(
                "rect.mark",
                { ...box(mark.from, mark.to), "fill-opacity": mark.strength },
                mark.title && svg("title", mark.title),
              ),
            ),
          ),
          svg("text.note", { x: width - MARGIN, y: 19 }, note),
        ),
        { transform: `translate(0 ${at * ROW})` },
      );
    };
    fill(
      surface,
      rows.map(row),
      svg("text.note.first", { x: left, y: height - 9 }, ends[0]),
      svg("text.note", { x: left + length, y: height - 9 }, ends[1]),
    );
  }

  const element = h("div", surface, downloads(label, picturesOf(surface)));
  new ResizeObserver(([{ contentRect }]) => contentRect.width && paint(contentRect.width)).observe(element);
  return element;
}
