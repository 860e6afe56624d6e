// Numbers as people read them. An undefined one is a dash.

export const NONE = "–";

/** By digits. Making one takes far longer than using it. @type {Intl.NumberFormat[]} */
const formats = [];

/** @param {Figure} value @param {number} [digits] */
export function figure(value, digits = 0) {
  if (value === null) return NONE;
  formats[digits] ??= new Intl.NumberFormat("en", {
    minimumFractionDigits: digits,
    maximumFractionDigits: digits,
  });
  const text = formats[digits].format(Math.abs(value));
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/** @param {Figure} value @param {number} [digits] */
export function signed(value, digits = 1) {
  return value !== null && value > 0 ? `+${figure(value, digits)}` : figure(value, digits);
}

/** Whole numbers in full, and others to so many digits. @param {number} value */
export function rounded(value, digits = 4) {
  const short = Math.abs(value) >= 10 ** digits ? Math.round(value) : +value.toPrecision(digits);
  return `${short}`.replace(/^-/, "−");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {Figure} share @param {Figure} [half] */
export function percent(share, half = null) {
  if (share === null) return NONE;
  return `${figure(100 * share, 1)}%${half === null ? "" : ` ± ${figure(100 * half, 1)}`}`;
}

/** @param {Strength} strength */
export function eloText({ elo, elo95 }) {
  return elo === null || elo95 === null ? signed(elo) : `${signed(elo)} ± ${figure(elo95, 1)}`;
}

/** @param {Figure} rate */
export function rateText(rate) {
  return figure(rate, !rate || rate >= 10 ? 0 : rate >= 1 ? 1 : 2);
}

/** @param {Figure} seconds */
export function timeText(seconds) {
  if (seconds === null) return NONE;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  if (whole < 3600) return `${Math.floor(whole / 60)} min ${whole % 60} s`;
  if (whole < 172_800) return `${Math.floor(whole / 3600)} h ${Math.floor(whole / 60) % 60} min`;
  return counted(Math.round(whole / 86_400), "day");
}

/** @param {string} name As in "max_plies". */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** @param {number} plies */
export function pliesText(plies) {
  return `${plies} ${plies === 1 ? "ply" : "plies"}`;
}

/** In the reader's own time zone. @param {string} time In ISO 8601. @param {boolean} [withYear] Even if it is this one. */
export function dateText(time, withYear = false) {
  if (!time) return "";
  const date = new Date(time);
  const year = withYear || date.getFullYear() !== new Date().getFullYear() ? "numeric" : undefined;
  return date
    .toLocaleString(undefined, {
      year,
      month: "short",
      day: "numeric",
      hour: "numeric",
      minute: "2-digit",
    })
    .replace(/\s/g, "\u00a0");
}

/** Those that there are, with dots between. @param {unknown[]} facts */
export function dotted(facts) {
  return facts.filter(Boolean).join(" · ");
}
