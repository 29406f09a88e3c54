import { findProgram, runProgram } from '@salt-ts/config/internal';
import { OLDEST_PYTHON, pythonProgram } from '@salt-ts/python/internal';
import type { Where } from '../findings.js';
import type { Status } from '../report.js';
import type { Import } from './python-source.js';
import { isMasterless } from './roots.js';
import type { Scope } from './tree.js';

/** Prints its version, and where it would find each module. To look for a top-level name imports nothing. */
const PROBE = `
import importlib.util, json, sys, sysconfig
def place(name):
    try:
        spec = importlib.util.find_spec(name)
    except ValueError:
        return "standard"
    if spec is None:
        return "absent"
    origin = spec.origin or ""
    is_standard = origin in ("built-in", "frozen") or origin.startswith(sysconfig.get_path("stdlib"))
    return "standard" if is_standard and "-packages" not in origin else "installed"
print(json.dumps({"version": list(sys.version_info[:2]), "places": [place(name) for name in sys.argv[1:]]}))
`;

interface Probed {
  readonly version: [number, number];
  readonly places: ('standard' | 'installed' | 'absent')[];
}

/** Salt's packages bring their own Python and libraries. Only on a minion is this machine's the one that counts. */
export async function checkInterpreter(
  { findings, tree }: Scope,
  foreign: readonly Import[],
  where: Where,
): Promise<void> {
  const program = pythonProgram(tree.opts);
  const isWhereItRuns = tree.owners.some(isMasterless);
  const lacking = isWhereItRuns ? 'broken' : 'warning';
  const modules = [...new Set(foreign.map(({ name }) => name))];
  const probed = await probe(program, modules);
  const note = { kind: 'program', name: program } as const;
  const help = `each machine that runs the tree's Python needs ${OLDEST_PYTHON.join('.')} or later`;
  if (!probed)
    return findings.add(
      lacking,
      { ...note, message: 'it does not run here, so other imports were not checked', help },
      where,
    );
  const [major, minor] = probed.version;
  const message = `it is version ${major}.${minor} here`;
  if (major === OLDEST_PYTHON[0] && minor < OLDEST_PYTHON[1]) findings.add(lacking, { ...note, message, help }, where);
  else findings.add('works', { ...note, message });

  for (const { name, span, isGuarded } of foreign) {
    const place = probed.places[modules.indexOf(name)];
    const add = (status: Status, said: string, advice?: string): void =>
      findings.add(status, { kind: 'import', name, message: said, help: advice }, span);
    const install = `install it for ${program} on each machine that runs this; Salt's own libraries are not used`;
    if (place === 'standard') add('works', "it is in Python's standard library");
    else if (place === 'installed' && isWhereItRuns) add('works', `${program} has it`);
    else if (place === 'installed') add('unchecked', `${program} has it here, and minions may not`, install);
    else if (isGuarded) add('differs', `${program} lacks it here, so its "try" fails`, install);
    else add(lacking, `${program} lacks it here`, install);
  }
}

/** In the root folder, since Python would import from the working one, which may be the tree. */
async function probe(program: string, modules: readonly string[]): Promise<Probed | undefined> {
  if (!findProgram(program)) return undefined;
  try {
    const { stdout } = await runProgram([program, '-B', '-c', PROBE, ...modules], { cwd: '/', timeout: 30 });
    return JSON.parse(stdout) as Probed;
  } catch {
    return undefined;
  }
}
