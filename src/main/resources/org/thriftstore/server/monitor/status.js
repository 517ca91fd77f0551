// Everything from the server is put in the page as text nodes, never as markup.

const REFRESH_MILLIS = 1000;
const PLOT = { left: 58, right: 556, top: 10, bottom: 148, shortestSeconds: 60 };
const API_LABELS = {
  classic: "Thrift 0.5–0.6",
  modern: "Thrift 0.7+",
  undecided: "Thrift, either",
  native: "Native CQL",
};

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function scaled(value, step, units) {
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  return `${Number(value.toFixed(value < 100 ? 1 : 0))} ${units[unit]}`;
}

const count = (value) => compact.format(value);
const micros = (value) => scaled(value, 1000, ["µs", "ms", "s"]);
const bytes = (value) => scaled(value, 1024, ["B", "KB", "MB", "GB", "TB"]);

function duration(seconds) {
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} days`;
}

function html(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

function svg(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  Object.entries(attributes).forEach(([name, value]) => element.setAttribute(name, value));
  element.append(...children);
  return element;
}

const cell = (...children) => html("td", "", ...children);
const numberCell = (text) => html("td", "number", text);
const apiCell = (api) => cell(html("span", `api ${api}`, API_LABELS[api]));
const fill = (id, children) => document.getElementById(id).replaceChildren(...children);

function fillTable(id, rows, whenEmpty) {
  const note = html("td", "empty", whenEmpty);
  note.colSpan = 4;
  fill(id, rows.length ? rows : [html("tr", "", note)]);
}

// An axis has its ticks, and gives the height of a value from 0 to 1.

function linearAxis(values) {
  const most = Math.max(1, ...values);
  const step = 2 * 10 ** Math.floor(Math.log10(most));
  const top = step * Math.ceil(most / step);
  return { ticks: [0, top / 2, top], height: (value) => value / top };
}

/** For latency, where one slow second would flatten all the others. */
function logarithmicAxis(values) {
  const power = (value) => Math.log10(Math.max(1, value));
  const powers = values.length ? values.map(power) : [2];
  const low = Math.floor(Math.min(...powers));
  const high = Math.floor(Math.max(...powers)) + 1;
  return {
    ticks: Array.from({ length: high - low + 1 }, (_, i) => 10 ** (low + i)),
    height: (value) => (power(value) - low) / (high - low),
  };
}

/** Draws each series, whose last value is now; a null leaves a second out. */
function plot(id, makeAxis, format, series) {
  const all = Object.values(series);
  const axis = makeAxis(all.flat().filter((value) => value !== null));
  const span = Math.max(PLOT.shortestSeconds, all[0].length - 1);
  const x = (age) => PLOT.right - ((PLOT.right - PLOT.left) * age) / span;
  const y = (value) => PLOT.bottom - (PLOT.bottom - PLOT.top) * axis.height(value);
  const grid = axis.ticks.flatMap((value) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) }),
    svg("text", { x: PLOT.left - 8, y: y(value) + 4, "text-anchor": "end" }, format(value)),
  ]);
  const lines = Object.entries(series).map(([name, values]) => {
    const points = values.map((value, i) => (value === null ? "" : `${x(values.length - 1 - i)},${y(value)}`));
    return svg("polyline", { class: name, points: points.join(" ") });
  });
  fill(id, [
    ...grid,
    ...lines,
    svg("text", { x: PLOT.left, y: PLOT.bottom + 17 }, `${duration(span)} ago`),
    svg("text", { x: PLOT.right, y: PLOT.bottom + 17, "text-anchor": "end" }, "now"),
  ]);
}

function showFigures({ seconds, errors, connections, storage }) {
  const last = seconds.at(-1);
  const figures = {
    "Calls a second": count(last?.calls ?? 0),
    "99th percentile": last?.calls ? micros(last.p99Micros) : "–",
    Errors: count(errors.reduce((sum, error) => sum + error.count, 0)),
    Connections: count(connections),
    ...(storage && {
      "On disk": bytes(storage.diskBytes),
      Flushes: count(storage.flushes),
      Compactions: count(storage.compactions),
    }),
  };
  fill("figures", Object.entries(figures).map(([name, value]) =>
    html("div", "", html("dt", "", name), html("dd", "", value))));
}

function showPlots({ seconds }) {
  const column = (name) => seconds.map((second) => second[name]);
  const latency = (name) => seconds.map((second) => (second.calls ? second[name] : null));
  plot("calls-plot", linearAxis, count, { failed: column("errors"), first: column("calls") });
  plot("latency-plot", logarithmicAxis, micros, { second: latency("p99Micros"), first: latency("p50Micros") });
}

function showClients({ clients, forgottenClients }) {
  const rows = clients.map(({ address, api, calls, idleSeconds }) => {
    const made = Object.entries(calls)
      .sort((a, b) => b[1] - a[1])
      .map(([name, times]) => html("span", "call", name, html("small", "", count(times))));
    const seen = idleSeconds < 2 ? "now" : `${duration(idleSeconds)} ago`;
    return html("tr", "", cell(address), apiCell(api), cell(...made), numberCell(seen));
  });
  fillTable("clients", rows, "No client has called yet.");
  fill("clients-note", [
    "Which APIs and calls each address has used since the start",
    forgottenClients ? `; ${count(forgottenClients)} idle entries were dropped to make room` : "",
  ]);
}

function showKeyspaces({ keyspaces, storage }) {
  const row = (className, name, tables) => {
    const total = (field, format) =>
      numberCell(storage ? format(tables.reduce((sum, table) => sum + table[field], 0)) : "–");
    return html("tr", className, cell(name), total("memoryBytes", bytes), total("diskBytes", bytes), total("files", count));
  };
  const rows = keyspaces.flatMap(({ name, tables }) => [
    row("keyspace", name, tables),
    ...tables.map((table) => row("table", table.name, [table])),
  ]);
  fillTable("keyspaces", rows, "There is no keyspace.");
}

function showErrors({ errors }) {
  const rows = errors.map((error) =>
    html("tr", "", cell(error.call), apiCell(error.api), cell(error.error), numberCell(count(error.count))));
  fillTable("errors", rows, "No call has failed.");
}

function showState(text, failed) {
  fill("state", [text]);
  document.getElementById("state").className = failed ? "failed" : "";
}

async function refresh() {
  try {
    // fetch refuses a relative address when the page's own holds a user name.
    const response = await fetch(new URL("status.json", location.origin + location.pathname));
    if (!response.ok) throw new Error(`status ${response.status}`);
    const status = await response.json();
    fill("cluster-name", [status.clusterName]);
    showState(status.problem ?? `Serving for ${duration(status.uptimeSeconds)}`, status.problem);
    [showFigures, showPlots, showClients, showKeyspaces, showErrors].forEach((show) => show(status));
  } catch (failure) {
    showState(`No answer from the server (${failure.message})`, true);
  }
  setTimeout(refresh, REFRESH_MILLIS);
}

refresh();
