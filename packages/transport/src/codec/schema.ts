import { type Dict, isDict, numeric, SaltError, type Value } from '@salt-ts/core/internal';

/** Checks a decoded value and gives it a type. `place` names it in the error. */
export type Schema<T> = (value: Value | undefined, place: string) => T;

export type Parsed<S> = S extends Schema<infer T> ? T : never;

type Fields = Readonly<Record<string, Schema<unknown>>>;
type OptionalKeys<F extends Fields> = { [K in keyof F]: undefined extends Parsed<F[K]> ? K : never }[keyof F];
type Shape<F extends Fields> = { readonly [K in Exclude<keyof F, OptionalKeys<F>>]: Parsed<F[K]> } & {
  readonly [K in OptionalKeys<F>]?: Parsed<F[K]>;
};

function check<T extends Value>(expected: string, accepts: (value: Value) => boolean): Schema<T> {
  return (value, place) => {
    if (value === undefined || !accepts(value)) throw new SaltError('bad-message', `${place} must be ${expected}`);
    return value as T;
  };
}

const textWhere = (expected: string, accepts: (text: string) => boolean): Schema<string> =>
  check(expected, (value) => typeof value === 'string' && accepts(value));

const anyList = check<Value[]>('a list', Array.isArray);
const anyDict = check<Dict>('a dict', isDict);
const anyNumber = check('a number', (value) => Number.isFinite(numeric(value)));

/** An id names a key file, and stands in event tags and on terminals. */
export function isMinionId(text: string): boolean {
  return /^(?!\.)[^/\\\p{C}\p{Zl}\p{Zp}]+$/u.test(text) && Buffer.byteLength(text) <= 255;
}

/** A path that stays under whatever folder it is joined to. */
export function isRelativePath(text: string): boolean {
  return text.length <= 4096 && !text.startsWith('/') && !text.includes('\0') && !text.split('/').includes('..');
}

export const s = {
  any: ((value) => value ?? null) as Schema<Value>,
  text: textWhere('text', () => true),
  name: textWhere('a short name', (text) => /^[^\p{Cc}]{1,1024}$/u.test(text)),
  /** Salt's `unique_jid` adds a process id. */
  jid: textWhere('a job id of 20 digits', (text) => /^\d{20}(_\d{1,10})?$/.test(text)),
  minionId: textWhere('a minion id, with no slash, leading dot or control character', isMinionId),
  path: textWhere('a relative path without ".."', isRelativePath),
  saltenv: textWhere('the name of an environment', (text) => text.length <= 255 && isRelativePath(text)),
  flag: check<boolean>('true or false', (value) => typeof value === 'boolean'),
  int: check<number>('a whole number', Number.isSafeInteger),
  count: check<number>('a whole number, not negative', (value) => Number.isSafeInteger(value) && Number(value) >= 0),
  number: ((value, place) => Number(numeric(anyNumber(value, place)))) as Schema<number>,
  bytes: check<Uint8Array>('bytes', (value) => value instanceof Uint8Array),
  dict: anyDict,

  oneOf: <const T extends string>(...choices: T[]): Schema<T> =>
    check(`one of ${choices.join(', ')}`, (value) => choices.includes(value as T)),

  /** Absent and None both read as undefined. */
  optional:
    <T>(schema: Schema<T>): Schema<T | undefined> =>
    (value, place) =>
      value === undefined || value === null ? undefined : schema(value, place),

  list:
    <T>(item: Schema<T>, most = Infinity): Schema<T[]> =>
    (value, place) => {
      const items = anyList(value, place);
      if (items.length > most) throw new SaltError('bad-message', `${place} may hold at most ${most} items`);
      return items.map((one) => item(one, `each of ${place}`));
    },

  oneOrMany:
    <T>(item: Schema<T>): Schema<T | T[]> =>
    (value, place) =>
      Array.isArray(value) ? value.map((one) => item(one, `each of ${place}`)) : item(value, place),

  /** A dict with fixed keys. Other keys are ignored, so that a later release can add some. */
  record: <F extends Fields>(fields: F): Schema<Shape<F>> => {
    const entries = Object.entries(fields).map(([key, field]) => ({ key, field, suffix: `.${key}` }));
    const blank = Object.fromEntries(entries.map(({ key }) => [key, undefined]));
    return (value, place) => {
      const given = anyDict(value, place);
      // Filling in a copy is much quicker than adding keys.
      const parsed: Record<string, unknown> = { ...blank };
      for (const { key, field, suffix } of entries) parsed[key] = field(given.get(key), place + suffix);
      return parsed as Shape<F>;
    };
  },
};
