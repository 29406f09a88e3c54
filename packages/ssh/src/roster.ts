import { bind, defineSpecs, p, type Spec } from '@salt-ts/catalog/internal';
import type { Config } from '@salt-ts/config/internal';
import { type Dict, dict, isDict, type Logger, SaltError, str, type Value } from '@salt-ts/core/internal';
import { compileMatcher } from '@salt-ts/targeting/internal';
import { addressIn, renderRoster } from './roster-file.js';

const { entry: ENTRY } = defineSpecs('roster', {
  entry: {
    doc: 'How to reach one host.',
    params: {
      host: p.string('Its name or address. Default: its id.').optional(),
      port: p.int('The port of sshd.').optional(),
      user: p.string('The user to log in as.').optional(),
      passwd: p.string('The password, for the login and for sudo.').optional(),
      priv: p.string('A private key, or agent-forwarding.').optional(),
      priv_passwd: p.string("That key's passphrase.").optional(),
      identities_only: p.bool('Offer only that key.').default(false),
      sudo: p.bool('Run through sudo.').default(false),
      sudo_user: p.string('The user that sudo changes to.').optional(),
      tty: p.unsupported('the session is binary; turn off requiretty for this user in sudoers', false),
      timeout: p.number('Seconds to wait for the connection.').default(60),
      ssh_options: p.strings('Options for ssh -o.').default([]),
      remote_port_forwards: p.string('Forwards for ssh -R, with commas between.').optional(),
      thin_dir: p.string('The private folder for the runtime.').optional(),
      set_path: p.string('The PATH to use there.').optional(),
      cmd_umask: p.any('The umask to use there.').optional(),
      minion_opts: p.dict('Minion settings.').default({}),
      grains: p.dict('Static grains.').default({}),
      ssh_pre_flight: p.unsupported('prepare the host with salt-ssh -r'),
      mine_functions: p.unsupported('salt-ssh has no mine'),
      winrm: p.unsupported('only SSH is supported', false),
    },
  },
});

export const ROSTER_ENTRY: Spec = ENTRY;

export type Host = ReturnType<typeof bind<typeof ENTRY.params>>['args'] & { readonly id: string };

/** The master's `ssh_*` settings, which the flags set too, under the roster's names. */
const SETTINGS = [
  'user',
  'port',
  'passwd',
  'priv',
  'priv_passwd',
  'identities_only',
  'sudo',
  'sudo_user',
  'timeout',
  'remote_port_forwards',
];

export interface HostTarget {
  readonly tgt: string | readonly string[];
  readonly tgt_type: string;
  readonly delimiter?: string | undefined;
}

/** The hosts that a target picks from the roster. A lone name that is not there, such as `root@web1`, is taken as a host. */
export async function selectHosts(
  config: Config,
  log: Logger,
  { tgt, tgt_type: type, delimiter }: HostTarget,
): Promise<Host[]> {
  const isPlainName = type === 'glob' && typeof tgt === 'string' && /^[\w.@:-]+$/.test(tgt);
  const { roster, locate } = await renderRoster(config, log, isPlainName && !config.flag('roster_file'));

  const defaults: Dict = new Map(SETTINGS.map((key) => [key, config.opts.get(`ssh_${key}`) || null]));
  const hostFrom = (id: Value, entry: Value): Host => {
    const own = isDict(entry) ? entry : dict({ host: entry });
    const { args, problems } = bind(ENTRY, [], new Map([...defaults, ...config.dict('roster_defaults'), ...own]));
    const faults = problems.map(({ message, help, argument }) => {
      const span = locate([id, argument], 'key');
      return {
        severity: 'error' as const,
        code: 'bad-roster',
        message: message.replace('roster.entry', `the host ${str(id)}`),
        help,
        span,
      };
    });
    if (faults.length > 0) throw new SaltError(faults);
    return { ...args, ssh_options: [...args.ssh_options, ...config.texts('ssh_options')], id: str(id) };
  };

  const lists = [...config.dict('ssh_list_nodegroups')].map(([name, ids]): [Value, Value] => [
    name,
    typeof ids === 'string' ? ids.split(',') : ids,
  ]);
  const matcher = compileMatcher(tgt, {
    type,
    delimiter,
    nodegroups: new Map([...config.dict('nodegroups'), ...lists]),
  });
  const grainsOf = (entry: Value): Dict => [isDict(entry) && entry.get('grains')].find(isDict) ?? dict();
  const chosen = [...roster].filter(([id, entry]) =>
    matcher.matches({ id: str(id), grains: grainsOf(entry), pillar: dict() }),
  );
  if (chosen.length > 0 || !isPlainName) return chosen.map(([id, entry]) => hostFrom(id, entry));

  const [, user, host = ''] = /^(?:(.+)@)?(.+)$/.exec(tgt) ?? [];
  const listed = [...roster].find(([id, entry]) => id === host || addressIn(entry) === host);
  const found = hostFrom(...(listed ?? [host, host]));
  return [{ ...found, user: user ?? found.user }];
}
