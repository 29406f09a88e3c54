import type { Config } from '@salt-ts/config/internal';
import { type Encryption, ENCRYPTIONS, type Signing, SIGNINGS } from '../wire/rsa.js';

/** The minion's settings that only Salt's protocol reads. */
export interface Settings {
  readonly algorithms: { readonly enc_algo: Encryption; readonly sig_algo: Signing };
  readonly keyBits: number;
  readonly requestMs: number;
  readonly takesUnsignedJobs: boolean;
  readonly takesOldMaster: boolean;
  readonly firesLegacyStart: boolean;
}

export function settingsOf(config: Config): Settings {
  const number = (key: string, usual: number): number => (config.flag(key) ? config.number(key) : usual);
  const choice = <T extends string>(key: string, choices: readonly [T, ...T[]]): T =>
    config.flag(key) ? config.choice(key, choices) : choices[0];
  return {
    algorithms: {
      enc_algo: choice('encryption_algorithm', ENCRYPTIONS),
      sig_algo: choice('signing_algorithm', SIGNINGS),
    },
    keyBits: number('keysize', 2048),
    // A request is sent once and given the time of all tries, since the master may be at work on it.
    requestMs: number('request_channel_timeout', 60) * number('request_channel_tries', 3) * 1000,
    takesUnsignedJobs: config.opts.get('sign_pub_messages') === false,
    takesOldMaster: config.opts.get('minimum_auth_version') === 2,
    firesLegacyStart: config.opts.get('enable_legacy_startup_events') !== false,
  };
}
