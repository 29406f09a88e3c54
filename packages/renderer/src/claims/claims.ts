import { type Dict, isDict, type MaybePromise, PyObject, str, type Value } from '@salt-ts/core/internal';
import { after } from '../jinja/evaluate/flow.js';
import { Members } from '../jinja/objects/helpers.js';
import { OneShot } from '../jinja/objects/sequences.js';
import { TemplateObject } from '../jinja/objects/template-object.js';
import { Undefined } from '../jinja/objects/undefined.js';
import { type Mark, marksWithin, respaced, wholeOf } from './marks.js';

/** Operations whose result holds their operands as they are. */
const JOINING = new Set(['~', '+', '*', '%', 'format', 'join', 'string']);
/** Operations that write a list or dict out whole. */
const SERIALIZING = new Set(['json', 'tojson', 'yaml', 'dict_to_sls_yaml_params', 'slsutil.serialize', 'pprint']);
/** Functions that give what minions have sent. */
const FROM_MINIONS = /^(mine\.|publish\.|saltutil\.runner$)/;
/** Functions that can make any character out of harmless ones. */
const DECODING = /^(hashutil\.|slsutil\.deserialize$)/;

const trackers = new WeakMap<readonly Value[], Claims>();

/**
 * Knows which strings of a render are a minion's, or were made from a minion's, and which of their parts.
 *
 * A string cannot carry a label, so it is known by its content. An author's string that happens to equal a minion's
 * is taken for the minion's: that can only refuse a render which the minion could have spoilt anyway.
 */
export class Claims {
  /** With no marks, a string has only harmless text of a minion's. What is made from it is still followed. */
  readonly #strings = new Map<string, readonly Mark[]>();

  /** The files of one pillar share what is known, since one can hand a value to the next. */
  static of(given: readonly Value[]): Claims {
    const known = trackers.get(given);
    if (known) return known;
    const claims = new Claims();
    claims.#adoptAll([...given]);
    trackers.set(given, claims);
    return claims;
  }

  marksOf(text: string): readonly Mark[] | undefined {
    return this.#strings.get(text);
  }

  /** Marks are only ever added, so a minion gains nothing by sending a string that the template will make. */
  note(text: string, marks: readonly Mark[] | undefined): void {
    if (!marks || text === '') return;
    const known = this.#strings.get(text);
    if (!known?.length) return void this.#strings.set(text, marks);
    const keyOf = (mark: Mark): string => `${mark.start} ${mark.end} ${mark.nodes} ${mark.isTame}`;
    this.#strings.set(text, [...new Map([...known, ...marks].map((mark) => [keyOf(mark), mark])).values()]);
  }

  /** A value as it is printed. */
  textOf(value: Value): string {
    const text = str(value);
    if (typeof value !== 'string' && this.#claimedIn(value).length > 0) this.#noteWritten(text, value);
    return text;
  }

  /** Called when a string is taken apart, as by a loop. */
  noteCharacters(value: Value | undefined): void {
    if (typeof value === 'string' && this.marksOf(value)?.length) this.#adoptAll(Array.from(new Set(value)));
  }

  /** Runs an operator, filter or method, and follows a minion's text from its operands into its result. */
  follow(
    name: string,
    args: readonly Value[],
    kwargs: Dict | undefined,
    run: () => MaybePromise<Value>,
  ): MaybePromise<Value> {
    // The operation may use up a generator.
    const operands = [...args, ...(kwargs?.values() ?? [])].map((one) => (one instanceof OneShot ? one.peek() : one));
    return after(run(), (result) => {
      this.#derive(name, operands, result);
      return result;
    });
  }

  /**
   * As `follow`, for an execution function. What one finds by a harmless name, such as a file's text, is the master's.
   * No text is harmless in a template that makes code.
   */
  followCall(name: string, operands: Value[], result: Value, makesCode = false): Value {
    if (FROM_MINIONS.test(name)) this.#adoptAll(result);
    else if (SERIALIZING.has(name))
      this.#derive(
        name,
        operands.filter((one) => typeof one !== 'string' || this.marksOf(one)),
        result,
      );
    else if (makesCode || DECODING.test(name) || this.#claimedIn(operands).some((text) => this.marksOf(text)?.length))
      this.#derive(name, operands, result);
    return result;
  }

  /** What was parsed from a text that has a minion's in it. */
  noteParsed(text: string, result: Value): void {
    const marks = this.marksOf(text);
    if (marks) for (const made of stringsIn(result)) this.note(made, marks.length > 0 ? wholeOf(made) : []);
  }

  #derive(name: string, operands: Value[], result: Value): void {
    const made = stringsIn(result);
    if (made.size === 0) return;
    const given = stringsIn(operands);
    if (![...given].some((text) => this.#strings.has(text))) return;
    const [subject = null] = operands;
    if (typeof result === 'string' && SERIALIZING.has(name)) return this.#noteWritten(result, subject);
    // What was only picked out of the operands, such as a default, stays whose it was.
    for (const text of made) {
      if (!given.has(text))
        this.note(text, (text === result ? this.#carried(name, operands, text) : undefined) ?? wholeOf(text));
    }
  }

  /** The marks of a result, where the operation shows which part came from where. */
  #carried(name: string, operands: readonly Value[], result: string): Mark[] | undefined {
    if (JOINING.has(name)) return this.#joined(operands, result);
    const [subject, ...others] = operands;
    if (typeof subject !== 'string' || this.#claimedIn(others).some((text) => this.marksOf(text)?.length))
      return undefined;
    return /replace|translate/.test(name) ? undefined : respaced(subject, this.marksOf(subject) ?? [], result);
  }

  #joined(parts: readonly Value[], result: string): Mark[] | undefined {
    const marks: Mark[] = [];
    for (const part of parts) {
      if (this.#claimedIn(part).length === 0) continue;
      const text = typeof part === 'string' || result.includes(str(part)) ? this.textOf(part) : undefined;
      if (text !== undefined && !this.marksOf(text)?.length) continue;
      const members = membersOf(part);
      const found =
        text === undefined
          ? members && this.#joined(members, result)
          : marksWithin(result, text, this.marksOf(text) ?? []);
      if (!found) return undefined;
      marks.push(...found);
    }
    return marks;
  }

  #noteWritten(text: string, value: Value): void {
    if (!Array.isArray(value) && !isDict(value)) return this.note(text, wholeOf(text));
    const isTame = /^[[{].*$/.test(text) && this.#claimedIn(value).every((one) => this.marksOf(one)?.length === 0);
    this.note(text, [{ start: 0, end: text.length, nodes: countNodes(value), isTame }]);
  }

  #adoptAll(value: Value): void {
    for (const text of stringsIn(value)) this.note(text, wholeOf(text));
  }

  #claimedIn(value: Value): string[] {
    return [...stringsIn(value)].filter((text) => this.#strings.has(text));
  }
}

function membersOf(value: Value): readonly Value[] | undefined {
  if (Array.isArray(value)) return value;
  if (isDict(value)) return [...value].flat();
  if (value instanceof OneShot) return value.peek();
  if (value instanceof Members) return [value.members];
  if (!(value instanceof TemplateObject) || value instanceof Undefined || value.typeName === 'range') return undefined;
  return value.typeName === 'TemplateModule'
    ? [value.str()]
    : value.typeName === 'LoopContext'
      ? undefined
      : value.items?.();
}

/** Every string in a value, keys too. Bytes count as the text that they spell. */
function stringsIn(value: Value, found = new Set<string>(), seen = new Set<Value>()): Set<string> {
  if (typeof value === 'string') found.add(value);
  else if (value instanceof Uint8Array) found.add(new TextDecoder().decode(value));
  else if ((Array.isArray(value) || isDict(value) || value instanceof PyObject) && !seen.has(value)) {
    seen.add(value);
    for (const member of membersOf(value) ?? []) stringsIn(member, found, seen);
  }
  return found;
}

export function countNodes(value: Value): number {
  const members = Array.isArray(value) ? value : isDict(value) ? [...value].flat() : [];
  return members.reduce<number>((count, member) => count + countNodes(member), 1);
}
