import { repr, SaltError } from '@salt-ts/core/internal';

/** Passes a name that a program will take for a name, and never for an option. */
export function operand(kind: string, name: string): string {
  if (name === '') throw new SaltError('bad-name', `the name of a ${kind} cannot be empty`);
  if (name.startsWith('-'))
    throw new SaltError('bad-name', `${repr(name)} is no ${kind}: a name cannot start with "-"`);
  return singleLine(`the name of a ${kind}`, name);
}

/** Passes text that cannot add a line to the file that it goes in. It may be a secret, so it is not shown. */
export function singleLine(what: string, text: string): string {
  if (/[\n\r\0]/.test(text)) throw new SaltError('bad-text', `${what} must be one line of text`);
  return text;
}

/** The items of a list in which Salt also lets commas separate them. */
export function splitCommas(items: readonly string[]): string[] {
  return items.flatMap((item) => item.split(',').map((part) => part.trim())).filter(Boolean);
}

/** An option with its value, or nothing when there is no value. */
export function optionIf(option: string, value: string | number | undefined): string[] {
  return value === undefined ? [] : [option, String(value)];
}

/** Some options, or none. */
export function flagsIf(condition: boolean | undefined, ...flags: string[]): string[] {
  return condition ? flags : [];
}
