import { numeric, repr, strftime, type Value } from '@salt-ts/core/internal';
import { refuse, toText, valueError } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';

/** A date with no zone, held in the UTC fields of a `Date`. */
type WallClock = Date;

const SECONDS = new Map(
  Object.entries({ sec: 1, second: 1, min: 60, minute: 60, hour: 3600, day: 86_400, week: 604_800 }),
);
const DAYS_FROM_TODAY = new Map(Object.entries({ yesterday: -1, today: 0, tomorrow: 1 }));

function localClock(milliseconds: number): WallClock {
  return new Date(milliseconds - new Date(milliseconds).getTimezoneOffset() * 60_000);
}

/** Dates in words are reckoned in UTC, as in Salt: `now`, `tomorrow`, `+2 weeks`, `3 days ago`. */
function relativeDate(text: string): WallClock | undefined {
  const date = new Date();
  const days = DAYS_FROM_TODAY.get(text);
  if (days !== undefined) return new Date(date.setUTCHours(24 * days, 0, 0, 0));
  if (text === 'now') return date;
  const [, amount, unit = '', ago] = /^(?:now )?([-+]?\d+) ?([a-z]+?)s?( ago)?$/.exec(text) ?? [];
  const count = Number(amount) * (ago ? -1 : 1);
  if (unit === 'month' || unit === 'year')
    return new Date(date.setUTCMonth(date.getUTCMonth() + count * (unit === 'year' ? 12 : 1)));
  const seconds = SECONDS.get(unit);
  return seconds === undefined ? undefined : new Date(date.getTime() + count * seconds * 1000);
}

function parseDate(text: string): WallClock {
  const iso = text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3');
  if (/^\d+(?:\.\d+)?$/.test(iso)) return localClock(Number(iso) * 1000);
  if (/^@\d+$/.test(iso)) return new Date(Number(iso.slice(1)) * 1000);
  // Salt keeps the time as it is written, whatever zone follows it.
  const clock = iso.replace(/(?<=:\d\d(?:\.\d+)?) ?(?:Z|UTC|GMT|[-+]\d\d:?\d\d)$/i, '').replace(/(?<=\d)T(?=\d)/, ' ');
  const written = /\d{4}/.test(clock) ? Date.parse(`${clock} UTC`) : Number.NaN;
  return relativeDate(text.toLowerCase()) ?? new Date(written);
}

function toWallClock(value: Value): WallClock {
  if (value === null) return localClock(Date.now());
  const seconds = numeric(value);
  if (seconds === undefined && typeof value !== 'string') refuse(value, 'the value', 'a date as text or a timestamp');
  const date = typeof value === 'string' ? parseDate(value.trim()) : localClock(Number(seconds) * 1000);
  if (Number.isNaN(date.getTime()))
    throw valueError(`${repr(value)} is not a date`, 'give a timestamp, or a date such as "2024-12-25 18:30"');
  return date;
}

const formatDate = filter(['date?', 'format?'], ([date = null, format = '%Y-%m-%d']) =>
  strftime(toText(format), toWallClock(date)),
);

export default {
  strftime: formatDate,
  date_format: formatDate,
} satisfies FilterTable;
