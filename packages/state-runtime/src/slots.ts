import { callFunction, type Context, forgetFiles } from '@salt-ts/catalog/internal';
import { type Dict, isDict, SaltError, traverse, type Value } from '@salt-ts/core/internal';

const PREFIX = '__slot__:';
const SLOT = /^__slot__:salt:\s*([\w.]+)\s*\((.*)\)(?:\.([^~]*?))?\s*(?:~(.*))?$/s;

/** Salt looks for slots in an argument, in its items, and in the dicts among a list's items. */
const DEEPEST = 2;

function holdsSlot(value: Value, depth: number): boolean {
  if (typeof value === 'string') return value.startsWith(PREFIX);
  if (typeof value !== 'object' || depth >= DEEPEST || !(Array.isArray(value) || isDict(value))) return false;
  for (const item of value.values()) if (holdsSlot(item, depth + 1)) return true;
  return false;
}

export function hasSlots(args: Dict): boolean {
  return holdsSlot(args, -1);
}

/** A copy of `args` in which each slot is replaced by what its function returns now. Keys in `except` are left alone. */
export async function fillSlots(context: Context, args: Dict, except?: ReadonlySet<Value>): Promise<Dict> {
  const filled: Dict = new Map();
  for (const [key, value] of args) filled.set(key, except?.has(key) ? value : await fill(context, value, 0));
  return filled;
}

async function fill(context: Context, value: Value, depth: number): Promise<Value> {
  if (!holdsSlot(value, depth)) return value;
  if (typeof value === 'string') return evaluate(context, value);
  if (Array.isArray(value)) {
    const items: Value[] = [];
    for (const item of value) items.push(await fill(context, item, depth + 1));
    return items;
  }
  const filled: Dict = new Map();
  if (isDict(value)) for (const [key, item] of value) filled.set(key, await fill(context, item, depth + 1));
  return filled;
}

async function evaluate(context: Context, slot: string): Promise<Value> {
  const [, name, argumentText = '', path, suffix] = SLOT.exec(slot) ?? [];
  if (name === undefined || !(await context.functions.find(name))) {
    const why = name === undefined ? 'it is not of the form __slot__:salt:module.function(...)' : `there is no ${name}`;
    context.log.warning(`The slot "${slot}" is left as it is: ${why}`);
    return slot;
  }
  const { positional, keywords } = splitArguments(argumentText);
  const returned = await callFunction(context, name, positional, keywords).finally(() => forgetFiles(context));
  const value = path ? (traverse(returned, path, '.') ?? null) : returned;
  if (suffix === undefined) return value;
  if (typeof value === 'string') return value + suffix.trimStart();
  context.log.error(`The slot "${slot}" gave no text, so nothing is appended to it`);
  return value;
}

/** Every argument of a slot is text. Quotes and brackets keep commas, and blanks outside quotes are dropped. */
function splitArguments(text: string): { positional: Value[]; keywords: Dict } {
  const positional: Value[] = [];
  const keywords: Dict = new Map();
  let [word, depth, key]: [string | undefined, number, string | undefined] = [undefined, 0, undefined];
  const endWord = (): void => {
    if (key !== undefined) keywords.set(key, word ?? '');
    else if (word !== undefined) positional.push(word);
    [word, key] = [undefined, undefined];
  };
  for (const [token, single, double, escaped] of text.matchAll(/'([^']*)'|"((?:[^"\\]|\\.)*)"|\\(.)|\S/gs)) {
    if (token === '"' || token === "'")
      throw new SaltError('bad-slot', `a quote is not closed in the slot's (${text})`);
    if (token === ',' && depth === 0) endWord();
    else if (token === '=' && depth === 0 && key === undefined && word) [key, word] = [word, undefined];
    else {
      if ('([{'.includes(token)) depth += 1;
      else if (')]}'.includes(token)) depth -= 1;
      word = (word ?? '') + (single ?? double?.replace(/\\(["\\])/g, '$1') ?? escaped ?? token);
    }
  }
  endWord();
  return { positional, keywords };
}
