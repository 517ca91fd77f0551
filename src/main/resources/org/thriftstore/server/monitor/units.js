const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

function scaled(value, step, units) {
  let unit = 0;
  for (; value >= step && unit < units.length - 1; unit++) value /= step;
  return `${Number(value.toFixed(value < 100 ? 1 : 0))} ${units[unit]}`;
}

export const count = (value) => compact.format(value);
export const micros = (value) => scaled(value, 1000, ["µs", "ms", "s"]);
export const bytes = (value) => scaled(value, 1024, ["B", "KB", "MB", "GB", "TB"]);

export function duration(seconds) {
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86400)} days`;
}
