const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const DAY = 86_400_000;

const SHORTHANDS = new Map(
  Object.entries({
    c: '%a %b %e %H:%M:%S %Y',
    D: '%m/%d/%y',
    F: '%Y-%m-%d',
    h: '%b',
    r: '%I:%M:%S %p',
    R: '%H:%M',
    T: '%H:%M:%S',
    x: '%m/%d/%y',
    X: '%H:%M:%S',
  }),
);

/** Text, or a number with its usual width and padding. */
type Field = string | readonly [value: number, width: number, pad?: ' '];

function dayOfYear(date: Date): number {
  return Math.floor((date.getTime() - Date.UTC(date.getUTCFullYear(), 0, 1)) / DAY);
}

function fieldsOf(date: Date): Map<string, Field> {
  const [year, hour, weekday] = [date.getUTCFullYear(), date.getUTCHours(), date.getUTCDay()];
  const [dayName = '', monthName = ''] = [DAYS[weekday], MONTHS[date.getUTCMonth()]];
  const sinceMonday = (weekday + 6) % 7;
  // An ISO week belongs to the year of its Thursday.
  const thursday = new Date(date.getTime() + (3 - sinceMonday) * DAY);
  const asLocal = new Date(date.toISOString().slice(0, -1));
  const fields: Record<string, Field> = {
    a: dayName.slice(0, 3),
    A: dayName,
    b: monthName.slice(0, 3),
    B: monthName,
    C: [Math.floor(year / 100), 2],
    d: [date.getUTCDate(), 2],
    e: [date.getUTCDate(), 2, ' '],
    f: [date.getUTCMilliseconds() * 1000, 6],
    g: [thursday.getUTCFullYear() % 100, 2],
    G: [thursday.getUTCFullYear(), 1],
    H: [hour, 2],
    I: [hour % 12 || 12, 2],
    j: [dayOfYear(date) + 1, 3],
    k: [hour, 2, ' '],
    l: [hour % 12 || 12, 2, ' '],
    m: [date.getUTCMonth() + 1, 2],
    M: [date.getUTCMinutes(), 2],
    n: '\n',
    p: hour < 12 ? 'AM' : 'PM',
    P: hour < 12 ? 'am' : 'pm',
    s: [Math.floor(asLocal.getTime() / 1000), 1],
    S: [date.getUTCSeconds(), 2],
    t: '\t',
    u: [sinceMonday + 1, 1],
    U: [Math.floor((dayOfYear(date) + 7 - weekday) / 7), 2],
    V: [Math.floor(dayOfYear(thursday) / 7) + 1, 2],
    w: [weekday, 1],
    W: [Math.floor((dayOfYear(date) + 7 - sinceMonday) / 7), 2],
    y: [year % 100, 2],
    Y: [year, 1],
    z: '',
    Z: '',
    '%': '%',
  };
  return new Map(Object.entries(fields));
}

/** Formats the UTC fields of a date as GNU `strftime` does in the C locale. The date has no zone, so `%z` and `%Z` are empty. */
export function strftime(format: string, date: Date): string {
  const fields = fieldsOf(date);
  return format.replace(/%([-_0^]?)(.)/g, (directive, flag: string, letter: string) => {
    const shorthand = SHORTHANDS.get(letter);
    const field = shorthand ? strftime(shorthand, date) : (fields.get(letter) ?? directive);
    if (typeof field === 'string') return flag === '^' ? field.toUpperCase() : field;
    const [value, width, pad = '0'] = field;
    return String(value).padStart(flag === '-' ? 0 : width, flag === '_' ? ' ' : flag === '0' ? '0' : pad);
  });
}
