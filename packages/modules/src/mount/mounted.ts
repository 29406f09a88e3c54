import {
  type Args,
  type mountStateSpecs,
  pending,
  phases,
  type Plan,
  settled,
  type StateImplementation,
} from '@salt-ts/catalog/internal';
import { compileRegex, type Dict, messageOf, str } from '@salt-ts/core/internal';
import { readLines, writeLines } from '../host/line-file.js';
import { splitCommas } from '../host/operands.js';
import { type FstabEdit, setFstabEntry, withoutEndSlash } from './fstab.js';
import { isMountOf, mount, type Mount, mountAt, shownOptions, unmount } from './mounts.js';
import { droppedFlags, missingOptions } from './options.js';

type MountedArgs = Args<typeof mountStateSpecs.mounted.params>;

export interface MountFacts {
  readonly mounted: Mount | undefined;
  readonly isSameDevice: boolean;
  readonly fstab: readonly string[];
}

interface MountSteps {
  readonly action: 'mount' | 'remount' | 'replace' | undefined;
  readonly reason: string;
  readonly fstab: FstabEdit | undefined;
}

/** A remount does not change the options of these. */
const NEEDS_FRESH_MOUNT = /^(nfs|cvfs|fuse)/;

function comparedOptions(args: MountedArgs): string[] {
  const ignored = args.extra_mount_ignore_fs_keys?.get(args.fstype) ?? [];
  const keys = [...args.extra_mount_invisible_keys, ...(Array.isArray(ignored) ? ignored : [ignored]).map(str)];
  const hidden = splitCommas([...args.extra_mount_invisible_options, ...args.hidden_opts]);
  return splitCommas(args.opts)
    .filter((option) => !hidden.includes(option) && !keys.includes(option.split('=')[0] ?? ''))
    .map((option) => str(args.extra_mount_translate_options?.get(option) ?? option));
}

function neededAction(
  args: MountedArgs,
  { mounted, isSameDevice }: MountFacts,
  old: readonly string[],
): Omit<MountSteps, 'fstab'> {
  if (!args.mount) return { action: undefined, reason: '' };
  if (!mounted) return { action: 'mount', reason: '' };
  if (!isSameDevice)
    return { action: 'replace', reason: `Mounted afresh, because ${mounted.device} was there and not ${args.device}` };
  const shown = shownOptions(mounted);
  const differing = [
    ...missingOptions(comparedOptions(args), shown),
    ...droppedFlags(old, splitCommas(args.opts), shown),
  ];
  const action = differing.length === 0 ? undefined : NEEDS_FRESH_MOUNT.test(args.fstype) ? 'replace' : 'remount';
  return { action, reason: `Mounted again, because these options changed: ${differing.join(',')}` };
}

function planMount(args: MountedArgs, facts: MountFacts): Plan<MountSteps> {
  const name = withoutEndSlash(args.name);
  const edit = args.persist
    ? setFstabEntry(facts.fstab, { ...args, name, opts: splitCommas(args.opts) }, args.match_on)
    : undefined;
  const steps = {
    ...neededAction(args, facts, edit?.old?.opts ?? []),
    fstab: edit?.status === 'present' ? undefined : edit,
  };
  const doings = [
    steps.action && (steps.action === 'mount' ? 'mounted' : 'mounted again'),
    steps.fstab && `written to ${args.config}`,
  ].filter(Boolean);
  return doings.length === 0
    ? settled(`${name} is already as asked`)
    : pending(steps, `${name} would be ${doings.join(' and ')}`);
}

/** fstab comes last, so that a line which cannot be mounted never holds up a boot. */
async function carryOut(args: MountedArgs, { action, reason, fstab }: MountSteps, changes: Dict): Promise<void> {
  if (action === 'replace') await unmount(args.name, args.user);
  if (action === 'remount') await mount(args, true);
  if (action === 'replace' || action === 'remount') changes.set('umount', reason);
  if (action === 'replace' || action === 'mount') await mount(args).then(() => changes.set('mount', true));
  if (fstab)
    await writeLines(args.config, fstab.lines).then(() =>
      changes.set('persist', fstab.status === 'new' ? 'new' : 'update'),
    );
}

export const mounted: StateImplementation<MountedArgs> = {
  ...phases({
    async inspect(_context, args: MountedArgs): Promise<MountFacts> {
      const found = mountAt(args.name);
      const isAlias = args.device_name_regex.some((pattern) => found && compileRegex(pattern).match(found.device));
      return {
        mounted: found,
        isSameDevice: found !== undefined && (isAlias || (await isMountOf(found, args.device))),
        fstab: readLines(args.config),
      };
    },
    plan: planMount,
    async apply(_context, args, steps) {
      const changes: Dict = new Map();
      const problem = await carryOut(args, steps, changes).catch(messageOf);
      return { result: problem === undefined, comment: problem ?? `${args.name} is now as asked`, changes };
    },
  }),
  onWatch: phases({
    inspect: (_context, { name }: MountedArgs) => mountAt(name),
    plan: ({ name }, found) =>
      found ? pending(name, `${name} would be mounted again`) : settled(`${name} is not mounted`),
    async apply(_context, args) {
      await mount(args, true);
      return { result: true, comment: `${args.name} was mounted again` };
    },
  }),
};
