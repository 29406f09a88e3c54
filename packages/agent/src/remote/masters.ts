import type { Config } from '@salt-ts/config/internal';
import {
  dial,
  type DialOptions,
  loadKeyPair,
  type MasterSession,
  pinnedMaster,
  readOldRsaKey,
} from '@salt-ts/transport/internal';

/** The masters in the order to try them, each as `host` or `host:port`. */
export function mastersOf(config: Config): string[] {
  const masters = config.texts('master');
  if (masters.length === 0) throw config.invalid('master', 'must name a host');
  if (!config.flag('random_master') && !config.flag('master_shuffle')) return masters;
  return masters
    .map((master) => ({ master, rank: Math.random() }))
    .sort((a, b) => a.rank - b.rank)
    .map(({ master }) => master);
}

/** Where one entry of `master` leads. */
export function addressOf(config: Config, master: string): { host: string; port: number } {
  const [, host = master, port] = /^(\[.*\]|[^:]+):(\d+)$/.exec(master) ?? [];
  return { host, port: port === undefined ? config.port('master_port') : Number(port) };
}

export async function dialMaster(
  config: Config,
  master: string,
  options: Partial<DialOptions> = {},
): Promise<MasterSession> {
  const pkiDir = config.text('pki_dir');
  return dial({
    ...addressOf(config, master),
    transport: config.text('transport'),
    id: config.text('id'),
    keyPair: await loadKeyPair(pkiDir, 'minion'),
    rsaKey: readOldRsaKey(pkiDir),
    verifyMaster: pinnedMaster(pkiDir, config.optionalText('master_finger'), config.text('hash_type')),
    ...options,
  });
}

/** A request session to the first of `masters` that gives one, for a process that is not the daemon. */
export async function dialAny(config: Config, masters: readonly string[]): Promise<MasterSession> {
  const [first = '', ...others] = masters;
  const timeoutMs = config.number('auth_timeout') * Math.max(1, config.number('auth_tries')) * 1000;
  try {
    return await dialMaster(config, first, { timeoutMs });
  } catch (error) {
    if (others.length === 0) throw error;
    return dialAny(config, others);
  }
}
