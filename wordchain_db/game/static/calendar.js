// Days are written as 2027-01-31, and are the player's own.

const HOUR = 3_600_000;

/** @param {number} time */
const dayAt = (time) => new Date(time).toISOString().slice(0, 10);

export const today = () => dayAt(Date.now() - new Date().getTimezoneOffset() * 60_000);

/** The date in the first time zone, from which a friend may have sent a puzzle. */
export const latestDayOnEarth = () => dayAt(Date.now() + 14 * HOUR);

/** @param {string} day @param {number} days */
export const dayAfter = (day, days = 1) => dayAt(Date.parse(day) + days * 24 * HOUR);

/** @param {string} text */
export const isDay = (text) => !Number.isNaN(Date.parse(text)) && dayAfter(text, 0) === text;

/** The time until the next day, as 07:05:09. */
export function timeUntil(/** @type {string} */ day) {
  const seconds = Math.max(0, Math.ceil((Date.parse(`${day}T00:00`) - Date.now()) / 1000));
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
  return parts.map((part) => String(Math.floor(part)).padStart(2, "0")).join(":");
}

/** A streak is of puzzles solved on their own day, and lasts until one is missed. @param {Map<string, Result>} results */
export function recordOf(results) {
  const solved = [...results].filter(([, result]) => result.solved);
  const onTime = solved.filter(([day, result]) => result.on <= day).map(([day]) => day);
  const runs = new Map();
  for (const day of onTime.sort()) runs.set(day, (runs.get(dayAfter(day, -1)) ?? 0) + 1);
  const streak = runs.get(results.has(today()) ? today() : dayAfter(today(), -1)) ?? 0;
  return { finished: results.size, solved: solved.length, streak, best_streak: Math.max(0, ...runs.values()) };
}
