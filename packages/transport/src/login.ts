import { s } from './codec/schema.js';

/** Mixed into the handshake, so that no other protocol's messages can pass for ours. */
export const PROLOGUE: Uint8Array = Buffer.from('salt-ts');

export type Refusal = 'key-pending' | 'key-rejected' | 'key-denied' | 'full' | 'unreachable';

/** The payloads of the three handshake messages. The first is in the clear, but cannot be altered unnoticed. */
export const LOGIN = {
  offer: s.record({ versions: s.list(s.count, 16) }),
  /** None when the master speaks none of the versions. */
  choice: s.record({
    version: s.optional(s.count),
    /** The master's clock, in milliseconds since 1970. */
    time: s.optional(s.count),
    endorsement: s.optional(s.record({ pem: s.text, signature: s.bytes })),
  }),
  claim: s.record({ id: s.minionId, release: s.name, waits: s.flag, rsa_proof: s.optional(s.bytes) }),
  /** The master's first encrypted message. After `key-pending`, a minion that waits gets another. */
  verdict: s.record({ status: s.name, publish_port: s.optional(s.count) }),
};
