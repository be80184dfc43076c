// Moments and lengths of time, in the page's language.

import { locale, say } from "./words.js";

const CLOCK = { hour: "numeric", minute: "2-digit" };
const DAY_MS = 86_400_000;

const midnight = (date) => new Date(date).setHours(0, 0, 0, 0);
export const twoDigits = (number) => String(number).padStart(2, "0");

/** The time alone for today, and otherwise with its day. */
export function moment(iso) {
  const [date, now] = [new Date(iso), new Date()];
  const days = Math.round((midnight(date) - midnight(now)) / DAY_MS);
  const clock = date.toLocaleTimeString(locale(), CLOCK);
  if (!days) return clock;
  if (Math.abs(days) === 1) return `${new Intl.RelativeTimeFormat(locale(), { numeric: "auto" }).format(days, "day")} ${clock}`;
  const year = date.getFullYear() === now.getFullYear() ? undefined : "numeric";
  return `${date.toLocaleDateString(locale(), { year, month: "short", day: "numeric", weekday: "short" })} ${clock}`;
}

export const split = (seconds) => [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];

/** 5400 is "1 hr 30 min". */
export function length(seconds) {
  const parts = split(seconds).map((count, at) => count && say(["hours", "minutes", "secondsLong"][at], { count }));
  return parts.filter(Boolean).join(" ");
}

/** 5400 is "1:30:00". */
export function countdown(total) {
  const [hours, minutes, seconds] = split(total);
  return `${hours ? `${hours}:${twoDigits(minutes)}` : minutes}:${twoDigits(seconds)}`;
}
