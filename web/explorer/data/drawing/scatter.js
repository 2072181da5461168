// Many points on a canvas, with as many names as fit. A point is {x, y, name, detail, tone}.

import { fill, h, set } from "../dom.js";
import { shortened } from "../words.js";
import { FONT, LINE_HEIGHT, placesRound, Room, textWidth } from "./labels.js";
import { byArrow, Viewport } from "./viewport.js";

const MARGIN = 36;
const REACH = 14; // pixels within which the pointer is on a point
const PIXELS_PER_LABEL = 16_000;
const LABELS_TRIED = 300;

export class Scatter {
  #given = [];
  #points = [];
  #marks = new Map();
  #active;
  #frame;
  #ring = h("span.ring", { hidden: true }); // an element, so that moving it repaints no points
  #tip = h("p.tip", { role: "status" });

  constructor(label, onPick) {
    const nearest = (event) => this.#nearest(this.viewport.pointer(event));
    this.canvas = h("canvas", {
      tabindex: 0,
      role: "application",
      "aria-label": `${label}. Arrow keys move between points, and Enter chooses one.`,
      onpointermove: (event) => event.buttons || this.#activate(nearest(event)),
      onpointerleave: () => this.#activate(undefined),
      onclick: (event) => nearest(event) && onPick(nearest(event).id),
      onkeydown: (event) =>
        event.key === "Enter" && this.#active ? onPick(this.#active.id) : this.#move(event),
    });
    this.viewport = new Viewport(this.canvas, { paint: () => this.#paintSoon(), resize: () => this.#fit() });
    this.element = this.viewport.element;
    this.element.append(this.#ring, this.#tip);
  }

  draw(points) {
    this.#given = points;
    this.#fit();
  }

  /** `marks` maps ids to `{strong, rank}`. Those points are ringed and named first. */
  mark(marks) {
    this.#marks = marks;
    this.#paintSoon();
  }

  #fit() {
    const { width, height } = this.viewport;
    const [x, y] = [
      ["x", width],
      ["y", height],
    ].map(([axis, size]) => {
      const low = this.#given.reduce((least, point) => Math.min(least, point[axis]), Infinity);
      const span = this.#given.reduce((most, point) => Math.max(most, point[axis] - low), 1e-9);
      return (point) => MARGIN + ((point[axis] - low) / span) * (size - 2 * MARGIN);
    });
    this.#points = this.#given.map((point) => ({ ...point, x: x(point), y: y(point) }));
    this.#activate(undefined);
    this.viewport.reset();
  }

  #nearest({ x, y }) {
    let [best, least] = [undefined, REACH];
    for (const point of this.#points) {
      const on = this.viewport.toScreen(point);
      const distance = Math.hypot(on.x - x, on.y - y);
      if (distance < least) [best, least] = [point, distance];
    }
    return best;
  }

  #move(event) {
    const next = byArrow(
      event,
      this.#active ?? { x: this.viewport.width / 2, y: this.viewport.height / 2 },
      this.#points,
    );
    if (!next) return;
    this.viewport.reveal(next);
    this.#activate(next);
  }

  #activate(point) {
    if (point === this.#active) return;
    this.#active = point;
    fill(this.#tip, point && [h("strong", point.name), " ", point.detail]);
    set(this.canvas, { "data-pointing": Boolean(point) });
    this.#placeRing();
  }

  #placeRing() {
    const { x, y } = this.viewport.toScreen(this.#active ?? { x: 0, y: 0 });
    set(this.#ring, { hidden: !this.#active, "--x": `${x}px`, "--y": `${y}px` });
  }

  #paintSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    const { width, height } = this.viewport;
    Object.assign(this.canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    const pen = this.canvas.getContext("2d");
    const style = getComputedStyle(this.canvas);
    const colour = (name) => style.getPropertyValue(`--${name}`);
    pen.scale(devicePixelRatio, devicePixelRatio);
    const shown = this.#points
      .map((point) => ({ point, ...this.viewport.toScreen(point) }))
      .filter(({ x, y }) => x > 0 && y > 0 && x < width && y < height);
    const radius = Math.min(Math.max(130 / Math.sqrt(shown.length), 0.7), 4.5);
    const circle = ({ x, y }, size) => {
      pen.beginPath();
      pen.arc(x, y, size, 0, 2 * Math.PI);
    };
    const marked = shown.filter(({ point }) => this.#marks.has(point.id));
    this.#placeRing();

    pen.globalAlpha = this.#marks.size ? 0.5 : 0.85;
    const greyFirst = ([a], [b]) => (b === "none") - (a === "none");
    for (const [tone, members] of [...Map.groupBy(shown, ({ point }) => point.tone)].sort(greyFirst)) {
      pen.fillStyle = colour(`tone-${tone}`);
      for (const member of members) {
        if (radius < 2) {
          pen.fillRect(member.x - radius, member.y - radius, 2 * radius, 2 * radius); // far quicker, and as good
        } else {
          circle(member, radius);
          pen.fill();
        }
      }
    }
    pen.globalAlpha = 1;
    const room = new Room(width, height);
    for (const member of marked) {
      const size = this.#marks.get(member.point.id)?.strong ? 8 : 5.5;
      Object.assign(pen, {
        fillStyle: colour(`tone-${member.point.tone}`),
        strokeStyle: colour("ink"),
        lineWidth: 1.5,
      });
      circle(member, size);
      pen.fill();
      pen.stroke();
      room.reserve({ x: member.x, y: member.y, width: 2 * size, height: 2 * size });
    }

    const liked = new Room(width, height);
    const write = (member, text, ink, padding) => {
      const isLiked = this.#marks.get(member.point.id)?.strong;
      const font = isLiked ? `bold ${FONT}` : FONT;
      const places = placesRound(member, 8, { width: textWidth(text, font), height: LINE_HEIGHT });
      const padded = { ...places[0], width: places[0].width + padding, height: padding, y: member.y + 13 };
      // A liked work is named even where that covers other points.
      const place = isLiked
        ? (room.takeFirst(places) ?? room.reserve(liked.takeFirst(places) ?? places[0]))
        : room.takeFirst(padding ? [padded] : places);
      if (isLiked) liked.reserve(place);
      if (!place) return false;
      Object.assign(pen, {
        font,
        textAlign: "center",
        lineJoin: "round",
        lineWidth: 4,
        strokeStyle: colour("card"),
        fillStyle: colour(ink),
      });
      pen.strokeText(text, place.x, place.y + 5);
      pen.fillText(text, place.x, place.y + 5);
      return true;
    };
    const order = [...this.#marks.keys()];
    for (const member of marked.sort((a, b) => order.indexOf(a.point.id) - order.indexOf(b.point.id))) {
      const { rank } = this.#marks.get(member.point.id);
      const name = shortened(member.point.name, 24);
      if (!write(member, rank ? `${rank}. ${name}` : name, "ink") && rank) write(member, String(rank), "ink");
    }
    let wanted = (width * height) / PIXELS_PER_LABEL - marked.length;
    for (const member of shown.slice(0, LABELS_TRIED)) {
      if (wanted <= 0 || this.#marks.has(member.point.id)) continue;
      if (!write(member, shortened(member.point.name, 24), "muted", 34)) continue;
      wanted--;
      pen.fillStyle = colour(`tone-${member.point.tone}`);
      circle(member, Math.max(radius, 3)); // so that one sees which point has the name
      pen.fill();
    }
  }
}
