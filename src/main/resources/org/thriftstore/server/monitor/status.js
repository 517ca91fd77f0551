import { fill, html, keyed } from "./dom.js";
import { linearAxis, logarithmicAxis, plot } from "./plot.js";
import { bytes, count, duration, micros } from "./units.js";

const REFRESH_MILLIS = 1000;
const PATIENCE_MILLIS = 3000;
const API_LABELS = {
  classic: "Thrift 0.5–0.6",
  modern: "Thrift 0.7+",
  undecided: "Thrift, either",
  native: "Native CQL",
};

const cell = (...children) => html("td", "", ...children);
const numberCell = (text) => html("td", "number", text);
const apiLabel = (api) => html("span", `api ${api}`, API_LABELS[api]);
const ago = (seconds) => (seconds < 2 ? "now" : `${duration(seconds)} ago`);
const terms = (entries) =>
  Object.entries(entries).map(([name, value]) => keyed(name, html("div", "", html("dt", "", name), html("dd", "", value))));

function fillTable(id, rows, whenEmpty) {
  const note = html("td", "empty", whenEmpty);
  note.colSpan = 5;
  fill(id, rows.length ? rows : [html("tr", "", note)]);
}

function showServer({ clusterName, version, addresses, dataLocation }) {
  fill("cluster-name", [clusterName]);
  fill("server", terms({ Version: version, ...addresses, Data: dataLocation }));
}

function showFigures({ seconds, errors, connections, storage }) {
  const last = seconds.at(-1);
  fill("figures", terms({
    "Calls a second": count(last?.calls ?? 0),
    "99th percentile": last?.calls ? micros(last.p99Micros) : "–",
    Errors: count(errors.reduce((sum, error) => sum + error.count, 0)),
    Connections: count(connections),
    ...(storage && {
      "On disk": bytes(storage.diskBytes),
      "Of that, snapshots": bytes(storage.snapshotBytes),
      "Disk free": bytes(storage.freeBytes),
    }),
  }));
}

function showMirror({ mirror }) {
  document.getElementById("mirror-section").hidden = !mirror;
  if (!mirror) return;
  const next = { following: "switch", switched: "go back or finish" }[mirror.stage];
  fill("mirror-note", [next ? `It is ${mirror.isSafe ? "safe" : "not safe"} to ${next}` : "The old cluster is no longer used"]);
  fill("mirror", terms({
    Stage: mirror.stage,
    "Families copied": `${count(mirror.tablesCopied)} of ${count(mirror.tables)}`,
    "Rows copied": count(mirror.rowsCopied),
    "Families proved equal": `${count(mirror.tablesEqual)} of ${count(mirror.tables)}`,
    "Rows in doubt": count(mirror.rowsInDoubt),
    "Rows that differed": count(mirror.rowsDiffered),
    "Reads compared": count(mirror.readsCompared),
    "Reads that differed": count(mirror.readsDiffered),
  }));
}

function showPlots({ seconds }) {
  const unlessZero = (name) => seconds.map((second) => second[name] || null);
  const latency = (name) => seconds.map((second) => (second.calls ? second[name] : null));
  // Failures come last, so that they show even where every call fails.
  plot("calls-plot", linearAxis, count, { first: seconds.map((second) => second.calls), failed: unlessZero("errors") });
  plot("latency-plot", logarithmicAxis, micros, { second: latency("p99Micros"), first: latency("p50Micros") });
}

function showClients({ clients, forgottenClients }) {
  const rows = clients.map(({ address, api, calls, idleSeconds }) => {
    const made = Object.entries(calls).map(([name, times]) =>
      keyed(name, html("span", "call", name, html("small", "", count(times)))));
    return keyed(`${address} ${api}`, html("tr", "", cell(address), cell(apiLabel(api)), cell(...made), numberCell(ago(idleSeconds))));
  });
  fillTable("clients", rows, "No client has called yet.");
  fill("clients-note", [
    "Which APIs and calls each address has used since the start",
    forgottenClients ? `; ${count(forgottenClients)} idle entries were dropped to make room` : "",
  ]);
}

function showKeyspaces({ keyspaces, storage, work }) {
  const row = (className, name, tables) => {
    const total = (field, format) =>
      numberCell(storage ? format(tables.reduce((sum, table) => sum + table[field], 0)) : "–");
    return html("tr", className, cell(name), total("estimatedRows", count), total("memoryBytes", bytes), total("diskBytes", bytes), total("files", count));
  };
  const rows = keyspaces.flatMap(({ name, tables }) => [
    keyed(JSON.stringify([name]), row("keyspace", name, tables)),
    ...tables.map((table) => keyed(JSON.stringify([name, table.name]), row("table", table.name, [table]))),
  ]);
  fillTable("keyspaces", rows, "There is no keyspace.");
  const tasks = work.map(({ task, table, percentDone }) => `; ${task} of ${table}, ${percentDone}%`);
  fill("keyspaces-note", storage ? [`${count(storage.flushes)} flushes, ${count(storage.compactions)} compactions`, ...tasks] : []);
}

function showErrors({ recentErrors }) {
  const rows = recentErrors.map(({ id, address, api, call, error, why, count: times, lastSeen }) =>
    keyed(id, html("tr", "",
      cell(html("time", "", new Date(lastSeen).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" }))),
      cell(address),
      cell(html("span", "call", call), apiLabel(api)),
      cell(html("span", "call quiet", error), why ?? ""),
      numberCell(count(times)))));
  fillTable("errors", rows, "No call has failed.");
}

function showState(text, className) {
  fill("state", [text]);
  document.body.className = className;
}

let answeredAt = null;

async function refresh() {
  try {
    // fetch refuses a relative address when the page's own holds a user name.
    const address = new URL("status.json", location.origin + location.pathname);
    const response = await fetch(address, { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    const status = await response.json();
    answeredAt = Date.now();
    showState(status.problem ?? `Serving for ${duration(status.uptimeSeconds)}`, status.problem ? "failing" : "serving");
    [showServer, showFigures, showMirror, showPlots, showClients, showKeyspaces, showErrors].forEach((show) => show(status));
  } catch (failure) {
    const age = answeredAt && ` These figures are ${duration(Math.round((Date.now() - answeredAt) / 1000))} old.`;
    showState(`No answer from the server (${failure.message}).${age ?? ""}`, "failing stale");
  }
  setTimeout(refresh, REFRESH_MILLIS);
}

refresh();
