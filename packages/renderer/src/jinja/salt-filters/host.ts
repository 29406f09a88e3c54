import { isUtf8 } from 'node:buffer';
import { dict, parseAddress, SaltError, str, truthy, type Value } from '@salt-ts/core/internal';
import type { RenderOptions } from '../../types.js';
import { iterate } from '../iterate.js';
import { toDict, toInteger, toText } from '../python/arguments.js';
import { filter, type FilterTable } from '../signature.js';
import { toBytes } from './bytes.js';
import { bracketed } from './network.js';

/** These filters reach the machine only through execution functions, so a host that runs none keeps them from it. */
function call({ host }: RenderOptions, name: string, ...args: Value[]): Promise<Value> {
  return host.call(name, args, dict());
}

async function firstBytes(options: RenderOptions, path: Value, count: number): Promise<Uint8Array | undefined> {
  if (!truthy(await call(options, 'file.file_exists', path))) return undefined;
  return toBytes(await call(options, 'file.seek_read', path, count, 0));
}

/** Whether more than three in ten of the characters are not plain ASCII text. */
function isMostlyOdd(text: string): boolean {
  return Array.from(text.replace(/[ -~\n\r\t\x08]/g, '')).length > 0.3 * Array.from(text).length;
}

async function resolve(options: RenderOptions, name: string, ipv6: Value): Promise<Value> {
  if (parseAddress(name)) return bracketed(name);
  const kinds = ipv6 === false ? ['A'] : truthy(ipv6) ? ['AAAA', 'A'] : ['A', 'AAAA'];
  for (const kind of kinds) {
    const found = await call(options, `dnsutil.${kind}`, name);
    if (Array.isArray(found) && found[0] !== undefined) return bracketed(found[0]);
  }
  throw new SaltError('dns-failure', `the name "${name}" does not resolve`);
}

export default {
  which: filter(['exe?'], ([name = null], options) => (truthy(name) ? call(options, 'cmd.which', name) : null)),
  file_hashsum: filter(['path', 'form?', 'chunk_size?'], ([path, form = 'sha256', chunkSize = 65536], options) =>
    call(options, 'file.get_hash', path, form, chunkSize),
  ),
  list_files: filter(['directory'], async ([directory], options) => [
    ...new Set([directory, ...iterate(await call(options, 'file.find', directory))]),
  ]),
  is_empty: filter(['filename'], async ([path], options) => {
    if (!truthy(await call(options, 'file.file_exists', path))) return false;
    return toDict(await call(options, 'file.stats', path)).get('size') === 0;
  }),
  is_text_file: filter(['fp_', 'blocksize?'], async ([path, size = 512], options) => {
    const bytes = await firstBytes(options, path, toInteger(size));
    return (
      bytes !== undefined &&
      !bytes.includes(0) &&
      (isUtf8(bytes) || !isMostlyOdd(Buffer.from(bytes).toString('latin1')))
    );
  }),
  is_bin_file: filter(['path'], async ([path], options) => {
    const bytes = await firstBytes(options, path, 2048);
    return bytes !== undefined && (bytes.includes(0) || !isUtf8(bytes) || isMostlyOdd(Buffer.from(bytes).toString()));
  }),
  get_uid: filter(['user?'], async ([user = null], options) => {
    const uid = user === null ? options.grains.get('uid') : await call(options, 'file.user_to_uid', str(user));
    return typeof uid === 'number' ? uid : null;
  }),
  // `safe` only chooses which exception Salt raises, and a template can catch neither.
  dns_check: filter(['addr', 'port', 'safe?', 'ipv6?'], ([name, , , ipv6 = null], options) =>
    resolve(options, toText(name), ipv6),
  ),
  http_query: filter(['url', 'method?', '**keywords'], ([url, method, keywords], { host }) =>
    host.call('http.query', [url], method === undefined ? keywords : keywords.set('method', method)),
  ),
} satisfies FilterTable;
