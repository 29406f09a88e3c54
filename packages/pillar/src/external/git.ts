import type { FileClient } from '@salt-ts/catalog/internal';
import { type Dict, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import { layeredFileClient, type Mirror, mounted, rootsFileClient, SlsTree } from '@salt-ts/fileserver/internal';
import { type PillarJob, readTree } from '../environment.js';
import { mergeStacks, type Stack } from '../layers.js';
import { assignPillar } from '../top.js';
import { mirrorsOf } from './entries.js';

interface Checkout {
  readonly saltenv: string;
  readonly files: FileClient;
  /** It has no top file of its own, and serves those of the others. */
  readonly isMounted: boolean;
}

/** Each remote is a pillar tree with its own top file. They are merged in order. */
export async function gitPillar(job: PillarJob, remotes: Value): Promise<Stack> {
  const { context, merging, diagnostics } = job;
  const { opts, log } = context;
  const found = await Promise.all(mirrorsOf(remotes, opts, log).map((mirror) => checkoutOf(mirror, opts)));
  const checkouts = found.filter((one) => one !== undefined);
  const sharesFiles = truthy(opts.get('git_pillar_includes') ?? true);
  const stacks: Stack[] = [];
  for (const own of checkouts.filter(({ isMounted }) => !isMounted)) {
    const { saltenv } = own;
    const others = checkouts.filter((one) => one !== own && (sharesFiles || one.isMounted));
    const tree = new SlsTree(layeredFileClient([own, ...others].map(({ files }) => files)));
    const assignments = await assignPillar(context, tree, { environments: [saltenv], pillarenv: saltenv }, diagnostics);
    stacks.push(mergeStacks(await readTree({ ...job, tree }, assignments), merging));
  }
  return mergeStacks(stacks, merging);
}

/** Undefined for a remote that serves another environment than the one asked for. */
async function checkoutOf(mirror: Mirror, opts: Dict): Promise<Checkout | undefined> {
  const { settings, url } = mirror.remote;
  const asked = truthy(opts.get('pillarenv')) ? str(opts.get('pillarenv') ?? '') : undefined;
  const base = settings.text('base') ?? 'master';
  const written = mirror.remote.branch ?? settings.text('branch') ?? 'master';
  const follows = written === '__env__';
  const wanted = asked ?? str(opts.get('saltenv') ?? 'base');
  const ref = follows ? (wanted === 'base' ? base : wanted) : written;
  const saltenv = settings.text('env') ?? (ref === base ? 'base' : ref);
  if (asked !== undefined && asked !== saltenv && !(follows && ref === base)) return undefined;

  const { branch, tag } = await mirror.refs();
  const find = (name = ''): string | undefined => branch.get(name) ?? tag.get(name);
  const commit = find(ref) ?? find(settings.text('fallback'));
  if (commit === undefined && follows) return undefined;
  if (commit === undefined) throw new SaltError('no-branch', `${url} has no branch or tag "${ref}"`);
  const folder = await mirror.folderOf(commit, settings.text('root'));
  const mountpoint = settings.text('mountpoint');
  const files = mounted(mountpoint ?? '', rootsFileClient(new Map([[saltenv, [folder]]]), opts));
  return { saltenv, files, isMounted: mountpoint !== undefined };
}
