import type { Outcome } from '@salt-ts/catalog/internal';
import { dict, type Dict, isDict, str, type Value } from '@salt-ts/core/internal';
import { loadJson } from '@salt-ts/renderer/internal';
import type { CommandResult } from './command.js';
import { splitWords } from './words.js';

const FORMS = 'The output of a stateful command must be a JSON object, or end in a line of name=value pairs.';

/** The outcome of a command that says for itself whether it changed anything. */
export function statefulOutcome(ran: CommandResult, result: boolean): Outcome {
  if (ran.stdout === '') return { result, comment: ran.stderr };
  const read = readStatus(ran.stdout);
  if (!read) return { result: false, comment: FORMS, changes: ran };
  const { status, rest } = read;
  const changed = str(status.get('changed') ?? 'no').toLowerCase();
  if (!/^(|true|yes|1|false|no|0)$/.test(changed)) {
    return { result: false, comment: `"changed" must be yes or no, not "${changed}".`, changes: ran };
  }
  const comment = str(status.get('comment') ?? '');
  status.delete('comment');
  if (!/^(true|yes|1)$/.test(changed)) return { result, comment };
  return { result, comment, changes: new Map([...dict(ran), ...status]).set('stdout', rest) };
}

function readStatus(output: string): { status: Dict; rest: string } | undefined {
  const whole = attempt(() => loadJson({ file: 'output', text: output }));
  if (whole !== undefined) return isDict(whole) ? { status: whole, rest: '' } : undefined;
  const lastLine = output.trimEnd().lastIndexOf('\n');
  const pairs = attempt(() => splitWords(output.slice(lastLine + 1)))?.map(({ text }) => text.split('='));
  if (!pairs?.every((pair) => pair.length === 2)) return undefined;
  // Where the status is the only line, Salt keeps all of it but the last character.
  return { status: new Map(pairs as [Value, Value][]), rest: output.slice(0, lastLine) };
}

/** Output of another form is expected, and is no fault of ours to report. */
function attempt<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

/** The command that `stateful: [{test_name: command}]` gives for a dry run. */
export function testCommandOf(stateful: Value): string | undefined {
  const named = [stateful].flat().find((item) => isDict(item) && item.has('test_name'));
  return isDict(named) ? str(named.get('test_name') ?? null) : undefined;
}
