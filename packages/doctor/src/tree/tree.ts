import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import type { FileClient } from '@salt-ts/catalog/internal';
import { readReactorRules } from '@salt-ts/control-plane/internal';
import { type Source, str } from '@salt-ts/core/internal';
import { expandGlob, isInside, parseSaltUrl } from '@salt-ts/fileserver/internal';
import type { Findings } from '../findings.js';
import { Names, renderersIn } from '../names.js';
import { outlineOf } from './outline.js';
import { checkPillar } from './pillar.js';
import { PythonCheck } from './python.js';
import { checkRendered } from './rendered.js';
import type { Tree } from './roots.js';
import { readSource, reportUnreadable } from './sources.js';
import { checkStates, pythonTemplatesIn } from './states.js';
import { checkTemplate } from './templates.js';

export interface Scope {
  readonly tree: Tree;
  readonly findings: Findings;
  readonly names: Names;
}

type Side = 'states' | 'pillar';

const LARGEST_TEMPLATE = 2 ** 20;
/** A formula's own tests and manual, which no minion is given. */
const BESIDE_STATES = /^(?:tests?|docs?)\//;

/** Reads every file of a tree, and then renders what can be rendered with no host. */
export async function checkTree(tree: Tree, findings: Findings): Promise<void> {
  const hasPlugins = tree.owners.some((owner) => owner.hasPlugins);
  const scope = { tree, findings, names: new Names(findings, tree.files, hasPlugins) };
  const python = new PythonCheck(scope);
  const seen = new Set<string>();
  const check = async (side: Side, path: string, file: string): Promise<void> => {
    if (seen.has(file)) return;
    seen.add(file);
    if (side === 'states' && /^_\w+\/.*\.py$/.test(path)) await python.addModule(path, file);
    else if (path.endsWith('.sls')) await checkSls(scope, python, side, file);
    else await checkOther(scope, path, file);
  };
  const pillarFolders = [...tree.pillarRoots.values()].flat();
  const stateFolders = [...tree.fileRoots.values()].flat();
  const depthIn = (folders: string[], file: string): number =>
    Math.max(0, ...folders.filter((folder) => isInside(folder, file)).map((folder) => folder.length));
  // One root may lie within the other. A file then belongs to the nearer.
  for (const [path, file] of await filesOf(tree.files, findings)) {
    if (depthIn(pillarFolders, file) <= depthIn(stateFolders, file)) await check('states', path, file);
  }
  for (const [path, file] of await filesOf(tree.pillarFiles, findings)) await check('pillar', path, file);
  for (const file of await reactorFiles(scope)) await check('states', 'reactor.sls', file);
  python.addExtensionModules();
  await python.conclude();
  await checkRendered(scope);
}

async function filesOf(files: FileClient, findings: Findings): Promise<[path: string, file: string][]> {
  const found: [string, string][] = [];
  for (const saltenv of await files.environments()) {
    const paths = (await findings.attempt('file', 'roots', undefined, () => files.listFiles(saltenv))) ?? [];
    const isBeside = (path: string): boolean => {
      const [folder] = BESIDE_STATES.exec(path) ?? [];
      return folder !== undefined && !paths.includes(`${folder}init.sls`) && isFormula(paths);
    };
    for (const path of paths.filter((one) => !/(?:^|\/)\./.test(one) && !isBeside(one))) {
      const file = await findings.attempt('file', 'roots', undefined, () => files.localPath(path, saltenv));
      if (file !== undefined) found.push([path, file]);
    }
  }
  return found;
}

const isFormula = (paths: readonly string[]): boolean => paths.includes('FORMULA') || paths.includes('pillar.example');

/** Those outside the roots. */
async function reactorFiles({ tree, findings }: Scope): Promise<string[]> {
  const master = tree.owners.find(({ role }) => role === 'master');
  const { config } = master ?? {};
  if (!master || !config) return [];
  const rules = await findings.attempt('setting', 'reactor', master.locate('reactor'), () => readReactorRules(config));
  const found: string[] = [];
  for (const written of rules?.flatMap(({ files }) => files) ?? []) {
    const url = parseSaltUrl(written, 'base');
    const matches = url ? [] : expandGlob(written).filter(existsSync);
    found.push(...matches);
    if (url ? await tree.files.localPath(url.path, url.saltenv) : matches.length > 0) continue;
    const note = {
      kind: 'setting',
      name: 'reactor',
      message: `${written} is not among the files that were read`,
    } as const;
    findings.add('warning', note, master.locate('reactor', written));
  }
  return found;
}

async function checkSls(scope: Scope, python: PythonCheck, side: Side, file: string): Promise<void> {
  const source = await readSource(file, scope.findings);
  if (!source) return;
  const shebang = /^#!(?!\/)(.*)/.exec(source.text);
  if (shebang) scope.names.useRenderers(shebang[1] ?? '', { source, start: 0, end: shebang[0].length });
  const renderers = renderersIn(
    (shebang?.[1] ?? str(scope.tree.opts.get('renderer') ?? 'jinja|yaml')).replace('_', '|'),
  );
  if (renderers.some((name) => name.startsWith('py'))) {
    python.addCode(source);
    return;
  }
  if (renderers.includes('jinja')) await checkTemplate(scope, source, 'broken');
  if (side === 'pillar') await checkPillar(scope, outlineOf(source));
  else if (!isTopFile(scope, source)) {
    const outline = outlineOf(source);
    await checkStates(scope, outline);
    for (const url of pythonTemplatesIn(outline)) await python.addTemplates(url);
  }
}

/** Its targets and lists would pass for states. A tree may have spare ones, such as `dev_top.sls`. */
function isTopFile({ tree }: Scope, { file, text }: Source): boolean {
  const name = basename(str(tree.opts.get('state_top') ?? 'top.sls'));
  return basename(file) === name || (/top[^/]*$/.test(file) && /^base:/m.test(text));
}

/** Any file may be a template. One that does not say so by its name counts only if it speaks to Salt. */
async function checkOther(scope: Scope, path: string, file: string): Promise<void> {
  let source: Source;
  try {
    if (statSync(file).size > LARGEST_TEMPLATE) return;
    source = { file, text: readFileSync(file, 'utf8').replace(/\r\n?/g, '\n') };
  } catch (error) {
    return reportUnreadable(file, error, scope.findings);
  }
  const isJinja = /\.(?:jinja2?|j2)$/.test(path);
  if (
    isJinja ||
    (/\{[%{]/.test(source.text) && /\b(?:salt|grains)[.[]/.test(source.text) && !/\.(?:md|rst)$/.test(path))
  )
    await checkTemplate(scope, source, undefined);
  // A macro may write states.
  if (isJinja && /\{%[-+]?\s*macro\b/.test(source.text))
    await checkStates(scope, outlineOf(source), { onlyKnown: true });
}
