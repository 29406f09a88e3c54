import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import { httpRequest, readBody } from '@salt-ts/modules/internal';

const TIMEOUT_SECONDS = 10;

/** The hosts that `range_server` lists for a range expression. */
export async function askRangeServer(config: Config, range: string): Promise<string[]> {
  const server = config.text('range_server');
  const url = `http://${server}/range/list?${encodeURIComponent(range)}`;
  const response = await httpRequest(url, { opts: config.opts, timeout: TIMEOUT_SECONDS });
  const text = (await readBody(response)).toString();
  const fault =
    response.headers.get('rangeexception') ?? (response.status === 200 ? undefined : `status ${response.status}`);
  if (fault !== undefined)
    throw new SaltError('bad-target', `the range server ${server} cannot expand "${range}": ${fault}`);
  return text.match(/\S+/g) ?? [];
}
