import { fill, svg } from "./dom.js";
import { duration } from "./units.js";

const PLOT = { left: 58, rightMargin: 6, top: 10, bottom: 148, shortestSeconds: 60 };

// An axis has its ticks, and gives the height of a value from 0 to 1.

export function linearAxis(values) {
  const most = Math.max(1, ...values);
  const step = 2 * 10 ** Math.floor(Math.log10(most));
  const top = step * Math.ceil(most / step);
  return { ticks: [0, top / 2, top], height: (value) => value / top };
}

/** For latency, where one slow second would flatten all the others. */
export function logarithmicAxis(values) {
  const power = (value) => Math.log10(Math.max(1, value));
  const powers = values.length ? values.map(power) : [2];
  const low = Math.floor(Math.min(...powers));
  const high = Math.floor(Math.max(...powers)) + 1;
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i)),
    height: (value) => (power(value) - low) / (high - low),
  };
}

/** Draws the series in their order. The last value is the newest, and a null leaves a gap. */
export function plot(id, makeAxis, format, series) {
  const right = document.getElementById(id).clientWidth - PLOT.rightMargin;
  const all = Object.values(series);
  const axis = makeAxis(all.flat().filter((value) => value !== null));
  const span = Math.max(PLOT.shortestSeconds, all[0].length - 1);
  const x = (age) => right - ((right - PLOT.left) * age) / span;
  const y = (value) => PLOT.bottom - (PLOT.bottom - PLOT.top) * axis.height(value);
  const grid = axis.ticks.flatMap((value) => [
    svg("line", { x1: PLOT.left, x2: right, y1: y(value), y2: y(value) }),
    svg("text", { x: PLOT.left - 8, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ]);
  const lines = Object.entries(series).flatMap(([name, values]) => {
    const point = (i) => `${x(values.length - 1 - i).toFixed(1)},${y(values[i]).toFixed(1)}`;
    const has = (i) => (values[i] ?? null) !== null;
    const seconds = [...values.keys()].filter(has);
    const line = seconds.map((i) => (has(i - 1) ? "L" : "M") + point(i));
    const dots = seconds.filter((i) => !has(i - 1) && !has(i + 1)).map((i) => `M${point(i)}h0`);
    return [svg("path", { class: name, d: line.join("") }), svg("path", { class: `${name} dots`, d: dots.join("") })];
  });
  fill(id, [
    ...grid,
    ...lines,
    svg("text", { x: PLOT.left, y: PLOT.bottom + 17 }, `${duration(span)} earlier`),
    svg("text", { x: right, y: PLOT.bottom + 17, "text-anchor": "end" }, "last answer"),
  ]);
}
