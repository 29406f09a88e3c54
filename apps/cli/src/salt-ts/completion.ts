import { execFileSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { builtInSpecs } from '@salt-ts/catalog/internal';
import { type Flag, loadConfig, parseFlags, usageError } from '@salt-ts/config/internal';
import { commandPath } from './siblings.js';

const COMMANDS = ['salt', 'salt-call', 'salt-cp', 'salt-key', 'salt-master', 'salt-minion', 'salt-run', 'salt-ssh'];

// bash splits words at "=", so the line is split again here. Its answers go in through read, and are never evaluated.
const BASH = `_salt_ts() {
  local line=\${COMP_LINE:0:COMP_POINT} words word
  read -ra words <<<"$line"
  [[ $line == *' ' ]] && words+=('')
  COMPREPLY=()
  while IFS= read -r word; do COMPREPLY+=("$word"); done < <(salt-ts completion --for -- "\${words[@]}" 2>/dev/null)
  [[ \${COMPREPLY[0]} == *= ]] && compopt -o nospace 2>/dev/null
  return 0
}
complete -o default -F _salt_ts ${COMMANDS.join(' ')}`;

async function minionIds(configDir: string | undefined, folders: readonly string[]): Promise<string[]> {
  const config = await loadConfig('master', { configDir });
  const shared = config.flag('cluster_store') ? sharedKeys(configDir) : undefined;
  const namesIn = (folder: string): string[] => {
    try {
      return shared ? (shared[folder] ?? []) : readdirSync(join(config.text('pki_dir'), folder));
    } catch {
      return [];
    }
  };
  // A minion chooses its own id, so one that a shell would act on is not offered.
  return folders
    .flatMap((folder) => [folder, `native/${folder}`])
    .flatMap(namesIn)
    .filter((id) => /^\w[\w.@-]*$/.test(id));
}

function sharedKeys(configDir: string | undefined): Record<string, string[]> {
  const words = [commandPath('salt-key'), '--out=json', ...(configDir === undefined ? [] : ['-c', configDir])];
  return JSON.parse(execFileSync(process.execPath, words, { encoding: 'utf8', maxBuffer: Infinity })) as Record<
    string,
    string[]
  >;
}

async function functionWords([fun]: readonly string[]): Promise<string[]> {
  const { functions } = builtInSpecs();
  if (fun === undefined) return functions.names();
  const params = Object.entries((await functions.find(fun))?.params ?? {});
  return params.filter(([, { role }]) => role === 'required' || role === 'optional').map(([name]) => `${name}=`);
}

async function candidates(command: string, before: readonly string[], word: string): Promise<readonly string[]> {
  const flags = JSON.parse(
    execFileSync(process.execPath, [commandPath(command), '--list-flags'], { encoding: 'utf8' }),
  ) as Flag[];
  const valued = (name = ''): Flag | undefined =>
    flags.find(({ names, type }) => type !== 'switch' && names.includes(name));
  const configDir = before.find((_, index) => valued(before[index - 1])?.names.includes('-c'));
  if (word.startsWith('-')) return flags.flatMap(({ names }) => names);
  const open = valued(before.at(-1));
  if (open?.choices) return open.choices;
  if (open && command === 'salt-key' && !open.names.includes('-c'))
    return minionIds(configDir, ['minions', 'minions_pre', 'minions_rejected']);
  if (open) return [];
  const positionals = before.filter((one, index) => !one.startsWith('-') && !valued(before[index - 1]));
  if (command === 'salt-call') return functionWords(positionals);
  if (command === 'salt-run')
    return positionals.length > 0
      ? []
      : Array.from((await (await import('../local-runners.js')).runnerDocs()).keys(), String);
  if (positionals.length === 0)
    return command === 'salt' || command === 'salt-cp' ? minionIds(configDir, ['minions']) : [];
  return command === 'salt' || command === 'salt-ssh' ? functionWords(positionals.slice(1)) : [];
}

export async function main(argv: string[]): Promise<number> {
  const name = 'salt-ts completion';
  const summary =
    'Print the script that completes flags, functions and minion ids. Use it as: source <(salt-ts completion bash)';
  const forWords = {
    names: ['--for'],
    type: 'switch',
    doc: 'Complete the last word of the command line that follows. The script uses this.',
  } as const;
  const { flags, positionals } = await parseFlags({ name, usage: 'bash', summary, flags: { forWords } }, argv);
  const [first = '', ...words] = positionals;
  if (flags.forWords) {
    const word = words.pop() ?? '';
    const all = COMMANDS.includes(basename(first)) ? await candidates(basename(first), words, word) : [];
    for (const candidate of new Set(all)) if (candidate.startsWith(word)) console.log(candidate);
    return 0;
  }
  if (first !== 'bash') throw usageError(name, 'name the shell, which must be bash');
  console.log(BASH);
  return 0;
}
