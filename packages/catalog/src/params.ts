import { type Data, type Dict, isDict, numeric, str, toValue, truthy, type Value } from '@salt-ts/core/internal';

/** Turns an argument into what the implementation takes. Undefined means that it is of the wrong kind. */
type Convert<T> = (value: Value) => T | undefined;

export interface Param<T> {
  readonly doc: string;
  /** What it accepts, in words that follow "must be". */
  readonly expects: string;
  readonly role: 'required' | 'optional' | 'rest' | 'keywords' | 'unsupported';
  readonly fallback?: Value;
  /** Whether an explicit None is passed on, rather than standing for "not given". */
  readonly takesNone?: boolean;
  /** What else stands for "not given". */
  readonly blanks?: readonly Value[];
  readonly convert: Convert<T>;
}

export interface RequiredParam<T> extends Param<T> {
  default(value: Data): Param<T>;
  optional(): Param<T | undefined>;
  /** Optional, and not given if it is False or empty text, which formulas write for "none". */
  unsettable(blanks?: readonly Value[]): Param<T | undefined>;
}

/** Key order is positional order. */
export type Params = Readonly<Record<string, Param<unknown>>>;

export type Args<P extends Params> = { [K in keyof P]: P[K] extends Param<infer T> ? T : never };

function required<T>(doc: string, expects: string, convert: Convert<T>, takesNone = false): RequiredParam<T> {
  const param = { doc, expects, convert, takesNone };
  return {
    ...param,
    role: 'required',
    default: (value) => ({ ...param, role: 'optional', fallback: toValue(value) }),
    optional: () => ({ ...param, role: 'optional', takesNone: false }),
    unsettable: (blanks = [false, '']) => ({ ...param, role: 'optional', takesNone: false, blanks }),
  };
}

/** YAML retypes text such as `8080`, so any scalar is taken for its text. */
function asText(value: Value): string | undefined {
  if (value instanceof Uint8Array) return new TextDecoder().decode(value);
  return value === null || Array.isArray(value) || isDict(value) ? undefined : str(value);
}

function asTexts(value: Value): string[] | undefined {
  const texts = (Array.isArray(value) ? value : [value]).map(asText);
  return texts.every((text) => text !== undefined) ? texts : undefined;
}

function asNumber(value: Value): number | undefined {
  const number = Number(typeof value === 'string' && value.trim() !== '' ? value : numeric(value));
  return Number.isNaN(number) ? undefined : number;
}

function asInt(value: Value): number | undefined {
  const number = asNumber(value);
  return Number.isInteger(number) ? number : undefined;
}

const asList: Convert<Value[]> = (value) => (Array.isArray(value) ? value : undefined);
const asDict: Convert<Dict> = (value) => (isDict(value) ? value : undefined);

/** The kinds of parameter. Each is required until `.default()` or `.optional()` says otherwise. */
export const p = {
  string: (doc: string): RequiredParam<string> => required(doc, 'text', asText),
  /** One text or a list of them, always given as a list. */
  strings: (doc: string): RequiredParam<string[]> => required(doc, 'text or a list of text', asTexts),
  int: (doc: string): RequiredParam<number> => required(doc, 'a whole number', asInt),
  number: (doc: string): RequiredParam<number> => required(doc, 'a number', asNumber),
  /** Any value, by Python's truth. With `.optional()`, None is undefined. */
  bool: (doc: string): RequiredParam<boolean> => required(doc, 'true or false', truthy, true),
  list: (doc: string): RequiredParam<Value[]> => required(doc, 'a list', asList),
  dict: (doc: string): RequiredParam<Dict> => required(doc, 'a dict', asDict),
  /** Any value. With `.default()` an explicit None stays None; with `.optional()` it is undefined. */
  any: (doc: string): RequiredParam<Value> => required(doc, 'any value', (value) => value, true),
  choice: <const T extends string>(choices: readonly T[], doc: string): RequiredParam<T> =>
    required(doc, `one of ${choices.join(', ')}`, (value) => choices.find((choice) => choice === value)),
  /** Python's `*args`. Parameters after it are given by keyword only. */
  rest: (doc: string): Param<Value[]> => ({ doc, expects: 'any values', role: 'rest', convert: asList }),
  /** Python's `**kwargs`. */
  keywords: (doc: string): Param<Dict> => ({ doc, expects: 'any keywords', role: 'keywords', convert: asDict }),
  /** An argument that Salt has and we lack. Anything but None or Salt's default is an error that gives `why`. */
  unsupported: (why: string, saltDefault: Data = null): Param<undefined> => ({
    doc: why,
    expects: 'left out',
    role: 'unsupported',
    fallback: toValue(saltDefault),
    convert: () => undefined,
  }),
};
