import { SaltError } from '@salt-ts/core/internal';

const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'];
const CLOCK = /(?:^|[\sT])(\d{1,2})(?::(\d\d)(?::(\d\d)(?:\.\d+)?)?\s*(am|pm)?|\s*(am|pm))$/i;
const FIELDS = new Map([
  ['Y', '\\d{4}'],
  ...['m', 'd', 'H', 'M', 'S'].map((letter): [string, string] => [letter, '\\d{1,2}']),
]);

const unreadable = (text: string): SaltError =>
  new SaltError('bad-schedule', `"${text}" is not a time`, {
    help: 'write it like 5:00pm, Monday 17:00 or 2030-01-31 17:00',
  });

/**
 * The moment, in local time, that `text` names on the day of `day`: a time of day, a weekday with a time, or a date.
 * A weekday means the next one, counting that day.
 */
export function momentOn(text: string, day: Date): Date {
  const clock = CLOCK.exec(text.trim());
  const [, hour = '0', minute = '0', second = '0', half = clock?.[5]] = clock ?? [];
  if (Number(hour) > (half ? 12 : 23) || Number(minute) > 59 || Number(second) > 59) throw unreadable(text);
  const rest = text.trim().slice(0, clock?.index).replace(/,$/, '').trim();
  const weekday = /^[a-z]+$/i.test(rest) ? WEEKDAYS.indexOf(rest.slice(0, 3).toLowerCase()) : -1;

  let moment = new Date(day);
  if (weekday !== -1) moment.setDate(day.getDate() + ((weekday - day.getDay() + 7) % 7));
  else if (/\d{4}/.test(rest)) moment = dateOf(rest);
  else if (rest !== '' || !clock) throw unreadable(text);
  moment.setHours(
    half ? (Number(hour) % 12) + (half.toLowerCase() === 'pm' ? 12 : 0) : Number(hour),
    Number(minute),
    Number(second),
    0,
  );
  if (Number.isNaN(moment.getTime())) throw unreadable(text);
  return moment;
}

/** JavaScript takes 30 February for a day in March. */
function dateOf(text: string): Date {
  const date = new Date(`${text} 00:00`);
  const lateDay = /\b(29|30|31)\b/.exec(text)?.[0];
  return lateDay === undefined || Number(lateDay) === date.getDate() ? date : new Date(NaN);
}

/** The first moment after `now` that `text` names, or undefined for a date that is past. */
export function nextMoment(text: string, now: Date): Date | undefined {
  const tomorrow = new Date(now.getFullYear(), now.getMonth(), now.getDate() + 1);
  return [momentOn(text, now), momentOn(text, tomorrow)].find((moment) => moment > now);
}

/** Reads a date and time by a strptime format of numeric fields. With no format, any form that `momentOn` takes. */
export function readMoment(text: string, format: string | undefined, now: Date): Date {
  if (format === undefined) return momentOn(text, now);
  const pattern = format.replace(/%(.)|\W/g, (whole, letter?: string) => {
    if (letter === undefined) return `\\${whole}`;
    if (!FIELDS.has(letter))
      throw new SaltError('bad-schedule', `a time format may use %Y %m %d %H %M %S, not ${whole}`);
    return `(?<${letter}>${FIELDS.get(letter)})`;
  });
  const fields = new RegExp(`^${pattern}$`).exec(text)?.groups;
  if (!fields) throw new SaltError('bad-schedule', `"${text}" does not have the format ${format}`);
  const field = (letter: string, fallback = 0): number => Number(fields[letter] ?? fallback);
  const [month, day] = [field('m', 1) - 1, field('d', 1)];
  const moment = new Date(field('Y', 1900), month, day, field('H'), field('M'), field('S'));
  if (moment.getMonth() === month && moment.getDate() === day && field('M') < 60 && field('S') < 60) return moment;
  throw new SaltError('bad-schedule', `"${text}" is not a time in the calendar`);
}

/** As `2030-01-31T17:00:00`, in local time. */
export function showMoment(moment: Date): string {
  return new Date(moment.getTime() - moment.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
