import { type Context, newJob, type PillarRequest } from '@salt-ts/catalog/internal';
import { deepCopy, type Dict, SALT_VERSION, SaltError, str, truthy } from '@salt-ts/core/internal';
import { ANY_ENVIRONMENT, configuredFiles, readRoots, rootsFileClient, SlsTree } from '@salt-ts/fileserver/internal';
import { decryptListed } from './decrypt.js';
import { type PillarJob, readTree, withPillar } from './environment.js';
import { mergeStacks, originsOf, type Stack, stackOf } from './layers.js';
import { type Assignment, assignPillar } from './top.js';
import type { PillarDiagnostic, PillarScope, TracedPillar } from './types.js';

interface Environments {
  readonly saltenv: string | undefined;
  readonly pillarenv: string | undefined;
}

/** Compiles a minion's pillar, keeping the faults apart and the way back to each key's file and line. */
export async function tracePillar(scope: PillarScope, request: PillarRequest = {}): Promise<TracedPillar> {
  const { opts } = scope;
  const job = openJob(scope, request);
  const { context, merging, diagnostics } = job;
  const override = request.override?.size ? stackOf(request.override) : undefined;
  // The override also goes first, as in Salt: that decides the order of keys and of merged lists.
  let stack: Stack = { data: override?.data ?? new Map(), layers: [] };
  const external = truthy(opts.get('ext_pillar')) && !scope.offline ? await import('./external/index.js') : undefined;
  const isFirst = truthy(opts.get('ext_pillar_first'));
  if (external && isFirst) stack = await external.addExternal(job, stack);
  const own = external && isFirst ? withPillar(job, stack.data) : job;
  stack = mergeStacks([stack, ...(await readTree(own, await assign(own, scope, request)))], merging);
  if (external && !isFirst) stack = await external.addExternal(job, stack);
  if (truthy(opts.get('pillar_opts'))) stack.data.set('master', publishedOptions(context.opts));
  if (override) stack = mergeStacks([stack, override], merging);
  if (truthy(opts.get('decrypt_pillar'))) stack = await decryptListed(job, stack, request.override);
  return { pillar: stack.data, diagnostics, origins: (path) => originsOf(stack.layers, path) };
}

/** The SLS names that the top files give a minion, by environment. */
export async function matchPillarTop(scope: PillarScope, request: PillarRequest): Promise<Dict> {
  const job = openJob(scope, request);
  const assignments = await assign(job, scope, request);
  const errors = job.diagnostics.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw new SaltError(errors);
  const given = assignments.filter(({ items }) => items.length > 0);
  return new Map(given.map(({ saltenv, items }) => [saltenv, items.map(({ name }) => name)]));
}

function openJob(scope: PillarScope, request: PillarRequest): PillarJob {
  const { opts } = scope;
  const chosen = chooseEnvironments(opts, request);
  const tree = new SlsTree(scope.pillarFiles ?? rootsFileClient(readRoots(opts, 'pillar_roots'), opts));
  const merging = {
    strategy: textOption(opts, 'pillar_source_merging_strategy'),
    mergeLists: truthy(opts.get('pillar_merge_lists')),
  };
  const diagnostics: PillarDiagnostic[] = [];
  const context = templateContext(scope, chosen);
  return { context, tree, merging, diagnostics, extra: scope.extra };
}

async function assign(
  job: PillarJob,
  { opts, onGrainTarget }: PillarScope,
  request: PillarRequest,
): Promise<Assignment[]> {
  const chosen = chooseEnvironments(opts, request);
  const environments = await topEnvironments(job, chosen);
  return assignPillar(job.context, job.tree, { environments, ...chosen, onGrainTarget }, job.diagnostics);
}

function textOption(opts: Dict, key: string): string | undefined {
  const value = opts.get(key) ?? null;
  return value === null || value === '' ? undefined : str(value);
}

function chooseEnvironments(opts: Dict, request: PillarRequest): Environments {
  const saltenv = request.saltenv ?? textOption(opts, 'saltenv');
  const configured = textOption(opts, 'pillarenv');
  const fallback = truthy(opts.get('pillarenv_from_saltenv')) ? (request.saltenv ?? configured ?? saltenv) : configured;
  return { saltenv, pillarenv: request.pillarenv ?? fallback };
}

async function topEnvironments({ context, tree, merging }: PillarJob, chosen: Environments): Promise<string[]> {
  if (chosen.pillarenv !== undefined) return [chosen.pillarenv];
  const own = chosen.saltenv ?? 'base';
  if (merging.strategy === 'none') return [own];
  const known = [...readRoots(context.opts, 'pillar_roots').keys(), ...(await tree.environments())];
  const names = known.map((name) => (name === ANY_ENVIRONMENT ? own : name));
  return [...new Set([...names.filter((name) => name === 'base'), ...names])];
}

function templateContext(scope: PillarScope, chosen: Environments): Context {
  const { functions, states, log, grains } = scope;
  const opts: Dict = new Map(scope.opts);
  opts.set('id', scope.id);
  opts.set('saltenv', chosen.saltenv ?? null);
  opts.set('pillarenv', chosen.pillarenv ?? null);
  const pillar: Dict = deepCopy(scope.current ?? new Map());
  return {
    opts,
    log,
    functions,
    states,
    files: scope.files ?? configuredFiles(scope.opts, log),
    offline: scope.offline,
    secrets: scope.secrets,
    caller: 'template',
    claims: scope.claims,
    job: newJob(''),
    grains: async () => grains,
    pillar: async () => pillar,
  };
}

function publishedOptions(opts: Dict): Dict {
  const published = deepCopy(opts);
  published.delete('grains');
  return published.set('saltversion', SALT_VERSION);
}
