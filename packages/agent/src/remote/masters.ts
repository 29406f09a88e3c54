import type { Config } from '@salt-ts/config/internal';
import { errorCode, type Logger, messageOf, SaltError } from '@salt-ts/core/internal';
import {
  dial,
  type DialOptions,
  keyPath,
  loadKeyPair,
  type MasterSession,
  pinnedMaster,
  readKeyFile,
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

/** With `salt_protocol`, a master gets Salt's protocol only while no native one has been met. */
export async function dialMaster(
  config: Config,
  master: string,
  { log, ...options }: Partial<DialOptions> & { readonly log?: Logger } = {},
): Promise<MasterSession> {
  const pkiDir = config.text('pki_dir');
  const address = addressOf(config, master);
  const pin = keyPath(pkiDir, 'minion_master.pub');
  const [takesSalt, knowsNative] = [config.flag('salt_protocol'), readKeyFile(pin) !== undefined];
  if (takesSalt && !knowsNative) {
    const session = await (await import('./salt-master.js')).dialSalt(config, { ...address, ...options, log });
    if (session) return session;
  }
  return dial({
    ...address,
    transport: config.text('transport'),
    id: config.text('id'),
    keyPair: await loadKeyPair(pkiDir, 'minion'),
    rsaKey: readOldRsaKey(pkiDir),
    verifyMaster: pinnedMaster(pkiDir, config.optionalText('master_finger'), config.text('hash_type')),
    ...options,
  }).catch((error: unknown) => {
    if (!takesSalt || !knowsNative || errorCode(error) !== 'unreachable') throw error;
    throw new SaltError('unreachable', messageOf(error), {
      help: `this minion has met a salt-ts master, and will not fall back to Salt's protocol; if Salt runs there again, delete ${pin}`,
    });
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
