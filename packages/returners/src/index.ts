import { Config } from '@salt-ts/config/internal';
import { dict, type Plain } from '@salt-ts/core/internal';
import { findSender } from './registry.js';

type PlainObject = { readonly [key: string]: Plain };

const TIMEOUT_MS = 30_000;

/**
 * Writes one job result as a returner does, with no queue and no retry: a failure throws.
 * `settings` are the returner's own keys without their prefix, such as `{ host, port }`.
 */
export async function sendResult(returner: string, result: PlainObject, settings: PlainObject = {}): Promise<void> {
  const opts = dict();
  const sender = await findSender(opts, returner, 'results');
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), TIMEOUT_MS);
  try {
    const own = new Config(new Map([...(sender?.defaults ?? []), ...dict(settings)]));
    await sender?.send([dict(result)], { settings: own, opts, signal: over.signal });
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
