import { type Dict, didYouMean, type Plain, SaltError, str, toPlain, truthy, type Value } from '@salt-ts/core/internal';
import { splitCommas } from '../host/operands.js';
import { textPairs } from '../host/variables.js';
import type { Json } from './engine.js';

export type Convert = (value: Value, option: string) => Plain;

/** Salt's options, each with the part of the request that it goes in, its field there, and its conversion. */
export type OptionTable = Readonly<Record<string, readonly [part: string, field: string, convert: Convert]>>;

export interface Translation {
  readonly options: Dict;
  readonly skip_translate?: Value | undefined;
  readonly ignore_collisions?: boolean;
}

export function invalid(option: string, expected: string): SaltError {
  return new SaltError('invalid-argument', `"${option}" must be ${expected}`);
}

export const text: Convert = (value) => (Array.isArray(value) ? value.map(str).join(',') : str(value));
export const flag: Convert = (value) => truthy(value);
export const pairs: Convert = (value, option) => textPairs(option, typeof value === 'string' ? texts(value) : value);

export function texts(value: Value): string[] {
  return Array.isArray(value) ? value.map(str) : splitCommas([str(value)]);
}

export function number(value: Value, option: string): number {
  if (!/^-?\d+$/.test(str(value))) throw invalid(option, 'a whole number');
  return Number(value);
}

export function size(value: Value, option: string): number {
  const [, amount, unit = ''] = /^(-?[\d.]+)\s*([kmgt]?)b?$/.exec(str(value).toLowerCase()) ?? [];
  if (amount === undefined) throw invalid(option, 'a size such as 512m');
  return Math.round(Number(amount) * 1024 ** (unit === '' ? 0 : 'kmgt'.indexOf(unit) + 1));
}

/** The parts of a request, by their names in the table. */
export function translate(
  table: OptionTable,
  { options, skip_translate = null, ignore_collisions }: Translation,
  aliases: ReadonlyMap<string, string> = new Map(),
): Record<string, Json | undefined> {
  const parts: Record<string, Json> = {};
  const raw = texts(skip_translate).map((name) => aliases.get(name) ?? name);
  for (const [key, value] of options) {
    const given = str(key);
    if (value === null || given.startsWith('__')) continue;
    const option = aliases.get(given) ?? given;
    const entry = Object.hasOwn(table, option) ? table[option] : undefined;
    if (!entry) {
      const help = didYouMean(given, [...Object.keys(table), ...aliases.keys()]);
      throw new SaltError('unknown-argument', `"${given}" is not a Docker option that is supported here`, { help });
    }
    if (option !== given && options.has(option)) {
      if (ignore_collisions) continue;
      throw new SaltError('duplicate-argument', `"${given}" is another name for "${option}": give only one`);
    }
    const [part, field, convert] = entry;
    (parts[part] ??= {})[field] =
      skip_translate === true || raw.includes(option) ? toPlain(value) : convert(value, given);
  }
  return parts;
}
