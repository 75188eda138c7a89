// The neighbourhood as a map, with names that do not cover each other.

import { setClass, svg } from "./dom.js";
import { addressOfWord } from "./state.js";

const MARGIN = { x: 64, y: 24 };
const MOST_STRETCH = 1.8;
const LINE_HEIGHT = 15;
const LONGEST_NAME = 26;
const GAPS = [7, 17, 29, 44, 62]; // from a dot to its name; past the first, a line joins them
const DIRECTIONS = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

function fitted(points, width, height) {
  const [x, y] = ["x", "y"].map((axis) => {
    const values = points.map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const room = { x: width, y: height }[axis] - 2 * MARGIN[axis];
    return { middle: (low + high) / 2, scale: room / Math.max(high - low, 1e-6) };
  });
  const most = MOST_STRETCH * Math.min(x.scale, y.scale);
  return points.map((point) => ({
    ...point,
    x: width / 2 + (point.x - x.middle) * Math.min(x.scale, most),
    y: height / 2 + (point.y - y.middle) * Math.min(y.scale, most),
  }));
}

/** The area shared by two boxes, each a centre and half its width and height. */
const overlap = (a, b) =>
  clamp(a.w + b.w - Math.abs(a.x - b.x), 0, 2 * Math.min(a.w, b.w)) *
  clamp(a.h + b.h - Math.abs(a.y - b.y), 0, 2 * Math.min(a.h, b.h));

/** A box for each name: in turn, each takes its cheapest place, given the rest. */
function arranged(points, halfWidths, width, height) {
  const frame = { x: width / 2, y: height / 2, w: width / 2, h: height / 2 };
  const dots = points.map(({ x, y }) => ({ x, y, w: 5, h: 5 }));
  const boxes = [];
  for (let turn = 0; turn < 3 * points.length; turn++) {
    const own = turn % points.length;
    const [{ x, y }, w, h] = [points[own], halfWidths[own], LINE_HEIGHT / 2];
    const others = [...dots, ...boxes.filter((_, other) => other !== own)];
    const places = GAPS.flatMap((gap) =>
      DIRECTIONS.map(([right, down]) => {
        const step = gap / Math.hypot(right, down);
        return { x: x + right * (step + w), y: y + down * (step + h), w, h, far: gap > GAPS[0] };
      }),
    );
    const costs = places.map((box, order) =>
      others.reduce(
        (cost, other) => cost + overlap(box, other),
        order / 2 + 3 * (4 * w * h - overlap(box, frame)),
      ),
    );
    boxes[own] = places[costs.indexOf(Math.min(...costs))];
  }
  return boxes;
}

export function drawMap(container, entries) {
  const { clientWidth: width, clientHeight: height } = container;
  const points = fitted(entries, width, height);
  const texts = points.map(({ name }) =>
    svg("text", {}, name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name),
  );
  const links = points.map(({ key, id, owner, x, y }, position) =>
    svg(
      "a",
      {
        href: addressOfWord(key),
        class: position ? (owner == null ? "shared" : setClass(owner)) : "centre",
        "data-id": id,
        tabindex: "-1", // the lists hold the same links
      },
      svg("circle", { cx: x, cy: y, r: position ? 3.5 : 5.5 }),
      texts[position],
    ),
  );
  const lines = svg("g");
  container.replaceChildren(svg("svg", { viewBox: `0 0 ${width} ${height}` }, lines, links));

  const halfWidths = texts.map((text) => text.getComputedTextLength() / 2 + 1);
  arranged(points, halfWidths, width, height).forEach((box, position) => {
    const { x, y } = points[position];
    texts[position].setAttribute("x", box.x);
    texts[position].setAttribute("y", box.y);
    const x2 = clamp(x, box.x - box.w, box.x + box.w);
    const y2 = clamp(y, box.y - box.h, box.y + box.h);
    if (box.far) lines.append(svg("line", { x1: x, y1: y, x2, y2 }));
  });
}
