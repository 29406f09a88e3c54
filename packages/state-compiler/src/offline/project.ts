import { existsSync, realpathSync, statSync } from 'node:fs';
import path from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import { MINION_DEFAULTS, sharedDefaults } from '@salt-ts/config/internal';
import { dict, type Dict, SaltError, type Source } from '@salt-ts/core/internal';
import { ANY_ENVIRONMENT, isInside, readRoots, type Roots, rootsFileClient } from '@salt-ts/fileserver/internal';
import { readSourceFile } from './settings-node.js';
import { builtInMinions } from './systems.js';
import type { Project, ProjectSettings } from './types.js';

export function openProject(settings: ProjectSettings): Project {
  const own = dict({ __cli: 'salt-call', config_dir: '/etc/salt', conf_file: '/etc/salt/minion' });
  const opts: Dict = new Map([...dict({ ...sharedDefaults('minion'), ...MINION_DEFAULTS }), ...own]);
  for (const [key, value] of settings.options ?? []) opts.set(key, value);
  const expand = (key: 'file_roots' | 'pillar_roots', roots: Roots): Roots =>
    readRoots(opts.set(key, new Map(Array.from(roots, ([saltenv, folders]) => [saltenv, [...folders]]))), key);
  const fileRoots = expand('file_roots', settings.fileRoots);
  const pillarRoots = expand('pillar_roots', settings.pillarRoots);
  const bounds = [...fileRoots.values(), ...pillarRoots.values()].flat().map(boundOf);
  const pillarTree = confined(rootsFileClient(pillarRoots, opts), bounds);
  const { minions = [], pillarExample } = settings;
  return {
    ...settings,
    fileRoots,
    pillarRoots,
    minions: minions.length > 0 ? minions : builtInMinions(),
    hasOwnMinions: minions.length > 0,
    opts,
    files: confined(rootsFileClient(fileRoots, opts), bounds),
    pillarFiles: pillarExample ? withExample(pillarTree, pillarExample) : pillarTree,
  };
}

/** The `pillar.example` of a formula, which lies in its file root. */
export function findPillarExample(fileRoots: Roots): Source | undefined {
  const [root] = fileRoots.get('base') ?? [];
  const file = root === undefined ? undefined : path.join(root, 'pillar.example');
  if (root === undefined || file === undefined || !statSync(file, { throwIfNoEntry: false })?.isFile())
    return undefined;
  return isInside(boundOf(root), realpathSync(file)) ? readSourceFile(file) : undefined;
}

/** Gives every minion these pillar SLS, by environment, whatever the top files say. */
export function withPillarTop(files: FileClient, names: ReadonlyMap<string, readonly string[]>): FileClient {
  const top = Object.fromEntries(Array.from(names, ([saltenv, list]) => [saltenv, { '*': list }]));
  const source = { file: 'top.sls', text: `#!json\n${JSON.stringify(top)}` };
  return {
    ...files,
    environments: async () => [...new Set(['base', ...(await files.environments())])],
    readSource: async (file, saltenv) => (file === source.file ? source : files.readSource(file, saltenv)),
  };
}

function withExample(files: FileClient, example: Source): FileClient {
  const readSource: FileClient['readSource'] = async (file) => (file === 'example.sls' ? example : undefined);
  return withPillarTop({ ...files, readSource }, new Map([['base', ['example']]]));
}

/** How far a link in a root may lead: the checkout that holds the root, or else the root itself. */
function boundOf(root: string): string {
  const [fixed = root] = root.split(ANY_ENVIRONMENT);
  if (!statSync(fixed, { throwIfNoEntry: false })?.isDirectory()) {
    throw new SaltError('bad-config', `there is no folder ${root}`);
  }
  const real = realpathSync(fixed);
  for (let folder = real; folder !== path.dirname(folder); folder = path.dirname(folder)) {
    if (existsSync(path.join(folder, '.git'))) return folder;
  }
  return real;
}

/** A tree under review may come from anyone, so a link in it must not bring in a file of this machine. */
function confined(files: FileClient, bounds: readonly string[]): FileClient {
  const read = async (file: string, saltenv: string): Promise<Source | undefined> => {
    const local = await files.localPath(file, saltenv);
    if (local === undefined) return undefined;
    const real = realpathSync.native(local);
    if (bounds.some((bound) => isInside(bound, real))) return files.readSource(file, saltenv);
    const help = 'name the folder that it leads to as a file root';
    throw new SaltError('outside-link', `${local} is a link to a file outside the project, and is not read`, { help });
  };
  return {
    ...files,
    readSource: remembered(read),
    localPath: remembered((file, saltenv) => files.localPath(file, saltenv)),
    listFiles: remembered(
      (saltenv, prefix) => files.listFiles(saltenv, prefix),
      (list) => [...list],
    ),
    listDirs: remembered(
      (saltenv, prefix) => files.listDirs(saltenv, prefix),
      (list) => [...list],
    ),
  };
}

/** Nothing changes a tree during a check. `copy` keeps a template from changing what is kept. */
export function remembered<T>(
  ask: (first: string, second: string) => Promise<T>,
  copy?: (answer: T) => T,
): (first: string, second?: string) => Promise<T> {
  const answers = new Map<string, Promise<T>>();
  return (first, second = '') => {
    const key = `${first}\0${second}`;
    const answer = answers.get(key) ?? ask(first, second);
    answers.set(key, answer);
    return copy ? answer.then(copy) : answer;
  };
}
