// The neighbourhood as a map, with names that do not cover each other.

import { setClass, svg } from "./dom.js";
import { addressOfWord } from "./state.js";

const MARGIN = { x: 48, y: 28 };
const EVENNESS = 0.45; // how far crowded points are spread, without changing their order
const LINE_HEIGHT = 15;
const LONGEST_NAME = 26;
const GAPS = [6, 17, 29, 44, 62]; // from a dot to its name; past the first, a line joins them
const DIRECTIONS = [[1, 0], [-1, 0], [0, -1], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

/** Positions along one axis, from 0 to 1. */
function spread(values) {
  const sorted = values.toSorted((a, b) => a - b);
  const range = sorted.at(-1) - sorted[0];
  return values.map((value) => {
    if (range < 1e-3) return 0.5;
    const even = sorted.indexOf(value) / (values.length - 1);
    return EVENNESS * even + ((1 - EVENNESS) * (value - sorted[0])) / range;
  });
}

function fitted(points, width, height) {
  const axes = width >= height ? ["x", "y"] : ["y", "x"];
  const [across, down] = axes.map((axis) => spread(points.map((point) => point[axis])));
  return points.map((point, position) => ({
    ...point,
    x: MARGIN.x + across[position] * (width - 2 * MARGIN.x),
    y: MARGIN.y + down[position] * (height - 2 * MARGIN.y),
  }));
}

/** The area shared by two boxes, each a centre and half its width and height. */
const overlap = (a, b) =>
  clamp(a.w + b.w - Math.abs(a.x - b.x), 0, 2 * Math.min(a.w, b.w)) *
  clamp(a.h + b.h - Math.abs(a.y - b.y), 0, 2 * Math.min(a.h, b.h));

/** A box for each name: in turn, each takes its cheapest place, given the rest. */
function arranged(points, halfWidths, width, height) {
  const frame = { x: width / 2, y: height / 2, w: width / 2, h: height / 2 };
  const dots = points.map(({ x, y }) => ({ x, y, w: 7, h: 5 }));
  const boxes = [];
  for (let turn = 0; turn < 3 * points.length; turn++) {
    const own = turn % points.length;
    const [{ x, y }, w, h] = [points[own], halfWidths[own], LINE_HEIGHT / 2];
    const rest = boxes.filter((_, other) => other !== own);
    const others = [...dots, ...rest, ...rest.flatMap((box) => box.line ?? [])];
    const places = GAPS.flatMap((gap) =>
      DIRECTIONS.map(([right, down]) => {
        const step = gap / Math.hypot(right, down);
        const [dx, dy] = [right * step, down * step];
        const size = { w: Math.abs(dx) / 2 + 1, h: Math.abs(dy) / 2 + 1 };
        const line = { x: x + dx / 2, y: y + dy / 2, ...size };
        const box = { x: x + dx + right * w, y: y + dy + down * h, w, h };
        return gap > GAPS[0] ? { ...box, line } : box;
      }),
    );
    const costs = places.map((box, order) =>
      others.reduce(
        (cost, other) => cost + overlap(box, other) + (box.line ? overlap(box.line, other) : 0),
        order / 2 + 3 * (4 * w * h - overlap(box, frame)),
      ),
    );
    boxes[own] = places[costs.indexOf(Math.min(...costs))];
  }
  return boxes;
}

export function drawMap(container, entries) {
  container.replaceChildren(); // a message would leave it collapsed
  const { clientWidth: width, clientHeight: height } = container;
  const points = fitted(entries, width, height);
  const texts = points.map(({ name }) =>
    svg("text", {}, name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name),
  );
  const links = points.map(({ key, name, id, owner, x, y }, position) =>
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
      svg("title", {}, name),
    ),
  );
  const lines = svg("g");
  container.replaceChildren(svg("svg", { viewBox: `0 0 ${width} ${height}` }, lines, links));

  const halfWidths = texts.map((text) => text.getComputedTextLength() / 2 + 2);
  arranged(points, halfWidths, width, height).forEach((box, position) => {
    const { x, y } = points[position];
    texts[position].setAttribute("x", box.x);
    texts[position].setAttribute("y", box.y);
    const x2 = clamp(x, box.x - box.w, box.x + box.w);
    const y2 = clamp(y, box.y - box.h, box.y + box.h);
    if (box.line) lines.append(svg("line", { x1: x, y1: y, x2, y2 }));
  });
}
