import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { FlagTable, ParsedFlags } from '@salt-ts/config/internal';
import { type Dict, formatError, mergeValues, SaltError } from '@salt-ts/core/internal';
import type { Roots } from '@salt-ts/fileserver/internal';
import { CONFIG_NAME, readProjectFile } from './config-file.js';
import { readFixtures } from './fixtures.js';
import { findPillarExample, openProject } from './project.js';
import { SettingsNode } from './settings-node.js';
import { builtInMinions, completeGrains } from './systems.js';
import type { MinionSettings, Project, ProjectSettings } from './types.js';

/** The flags of every command that reads a tree offline. */
export const PROJECT_FLAGS = {
  config: { names: ['--config'], type: 'text', doc: `The project file. Otherwise ${CONFIG_NAME} in the tree or here.` },
  fileRoots: { names: ['--file-root'], type: 'texts', doc: 'A further folder of states, such as a formula.' },
  pillarRoots: { names: ['--pillar-root'], type: 'texts', doc: 'A folder of pillar files.' },
  minions: { names: ['--minion', '--id'], type: 'texts', doc: 'A configured minion, debian, redhat, or a new id.' },
  grains: { names: ['--grains'], type: 'text', doc: "The minions' grains: a YAML file, or a dict in braces." },
  pillar: { names: ['--pillar'], type: 'text', doc: 'Pillar to merge over theirs: a YAML file, or a dict in braces.' },
  saltenv: { names: ['--saltenv'], type: 'text', doc: 'Use only this environment of states.' },
  pillarenv: { names: ['--pillarenv'], type: 'text', doc: 'Use only this environment of pillar.' },
  fixtures: { names: ['--fixtures'], type: 'text', doc: 'A YAML file of answers to calls that need a host.' },
} as const satisfies FlagTable;

type ProjectFlags = ParsedFlags<typeof PROJECT_FLAGS>['flags'];

/** Where checkouts keep their states, when not at the top. The pillar is then in `pillar`, beside them. */
const STATE_FOLDERS = ['salt', 'states', 'srv/salt', 'saltstack/salt'];

/** The project in the folder `tree`, as its config file and the flags describe it. A fault in those is misuse. */
export function projectFromFlags(tree: string, flags: ProjectFlags): Project {
  try {
    const project = openProject(settingsOf(path.resolve(tree), flags));
    const builtIn = new Set(builtInMinions().map(({ id }) => id));
    const described = flags.grains !== undefined || flags.minions.some((id) => !builtIn.has(id));
    return { ...project, minions: minionsOf(project, flags), hasOwnMinions: project.hasOwnMinions || described };
  } catch (error) {
    throw error instanceof SaltError ? new SaltError('usage', formatError(error)) : error;
  }
}

function settingsOf(tree: string, flags: ProjectFlags): ProjectSettings {
  if (!statSync(tree, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SaltError('usage', `there is no folder ${tree}`);
  }
  const file = flags.config ?? [tree, '.'].map((folder) => path.join(folder, CONFIG_NAME)).find(existsSync);
  const written = file === undefined ? {} : readProjectFile(path.resolve(file));
  const hasTop = (folder: string): boolean => existsSync(path.join(folder, 'top.sls'));
  const states = [tree, ...STATE_FOLDERS.map((folder) => path.join(tree, folder))].find(hasTop) ?? tree;
  const beside = [path.join(states === tree ? tree : path.dirname(states), 'pillar')].filter(hasTop);

  const fileRoots = withFolders(written.fileRoots ?? new Map([['base', [states]]]), flags.fileRoots);
  const given = flags.pillarRoots.length > 0 ? withFolders(new Map(), flags.pillarRoots) : written.pillarRoots;
  const pillarRoots = given ?? withFolders(new Map(), beside);
  const fixtures = flags.fixtures === undefined ? [] : readFixtures(SettingsNode.read(flags.fixtures));
  return {
    ...written,
    fileRoots,
    pillarRoots,
    pillarExample: given || beside.length > 0 ? undefined : findPillarExample(fileRoots),
    fixtures: [...fixtures, ...(written.fixtures ?? [])],
  };
}

function withFolders(roots: Roots, folders: readonly string[]): Roots {
  return new Map(roots).set('base', [...(roots.get('base') ?? []), ...folders.map((one) => path.resolve(one))]);
}

function minionsOf(project: Project, flags: ProjectFlags): MinionSettings[] {
  const [grains, pillar] = [dictOf('--grains', flags.grains), dictOf('--pillar', flags.pillar)];
  const known = [...project.minions, ...builtInMinions()];
  const everyone = grains && !project.hasOwnMinions ? ['minion'] : project.minions.map(({ id }) => id);
  return [...new Set(flags.minions.length > 0 ? flags.minions : everyone)].map((id) => {
    const minion = known.find((one) => one.id === id) ?? { id, grains: completeGrains(id, grains) };
    return {
      ...minion,
      grains: new Map([...minion.grains, ...(grains ?? [])]),
      pillar: pillar ? mergeValues(minion.pillar ?? new Map(), pillar) : minion.pillar,
      saltenv: flags.saltenv ?? minion.saltenv,
      pillarenv: flags.pillarenv ?? minion.pillarenv,
    };
  });
}

function dictOf(flag: string, given: string | undefined): Dict | undefined {
  if (given === undefined) return undefined;
  return (/^\s*\{/.test(given) ? SettingsNode.parse({ file: flag, text: given }) : SettingsNode.read(given)).dict();
}
