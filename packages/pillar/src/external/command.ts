import { mustRun, splitWords } from '@salt-ts/config/internal';
import { SaltError, str, type Value } from '@salt-ts/core/internal';
import { Settings } from '@salt-ts/fileserver/internal';
import { loadJson, loadYaml } from '@salt-ts/renderer/internal';
import type { PillarJob } from '../environment.js';

/** What a command prints. It is split into words before `%s` becomes the minion's id, and no shell reads it. */
export async function commandPillar(
  { context: { opts } }: PillarJob,
  written: Value,
  format: 'json' | 'yaml',
): Promise<Value> {
  const [only] = Array.isArray(written) && written.length === 1 ? written : [written];
  const command = typeof only === 'string' ? only : new Settings('it', only, ['command']).text('command');
  const words = splitWords(command ?? '').map(({ text }) => text);
  if (words.length === 0) throw new SaltError('bad-config', 'it needs a command');
  const id = str(opts.get('id') ?? '');
  if (id.startsWith('-') && words.some((word) => word.startsWith('%s'))) {
    throw new SaltError('invalid-argument', 'the command would read an id that starts with "-" as an option');
  }
  if (!/^[\w.@-]+$/.test(id) && isInScript(words)) {
    throw new SaltError('invalid-argument', 'a shell would read this id as code', {
      help: `write: sh -c '... "$1"' sh %s`,
    });
  }
  const argv = words.map((word) => word.replaceAll('%s', () => id));
  const text = await mustRun(argv, { timeout: Number(opts.get('pillar_timeout')) || 60 });
  return (format === 'json' ? loadJson : loadYaml)({ file: `the output of ${words[0]}`, text });
}

/** Whether the id is pasted into the script of an `sh -c`. */
function isInScript([program = '', option = '', script = '']: readonly string[]): boolean {
  return /(^|\/)(ba|da|z|k)?sh$/.test(program) && /^-\w*c$/.test(option) && script.includes('%s');
}
