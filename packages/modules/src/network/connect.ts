import type { Args, networkFunctionSpecs } from '@salt-ts/catalog/internal';
import { errorCode, messageOf } from '@salt-ts/core/internal';
import { createSocket } from 'node:dgram';
import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import { createConnection } from 'node:net';

type ConnectArgs = Args<typeof networkFunctionSpecs.connect.params>;

export async function tryPort({
  host,
  port,
  proto,
  timeout,
  family,
}: ConnectArgs): Promise<{ result: boolean; comment: string }> {
  const place = `${proto} port ${port} of ${host}`;
  const signal = AbortSignal.timeout(Math.ceil(timeout * 1000));
  try {
    const found = await lookup(host, family === undefined ? 0 : family === 'ipv4' ? 4 : 6);
    await (proto === 'tcp' ? reachTcp(found.address, port, signal) : reachUdp(found.address, port, signal));
    return { result: true, comment: `Reached ${place} (${found.address})` };
  } catch (error) {
    const why = signal.aborted ? `no answer in ${timeout} seconds` : (errorCode(error) ?? messageOf(error));
    return { result: false, comment: `Cannot reach ${place}: ${why}` };
  }
}

async function reachTcp(host: string, port: number, signal: AbortSignal): Promise<void> {
  const socket = createConnection({ host, port });
  await once(socket, 'connect', { signal }).finally(() => socket.destroy());
}

async function reachUdp(host: string, port: number, signal: AbortSignal): Promise<void> {
  const socket = createSocket(host.includes(':') ? 'udp6' : 'udp4');
  try {
    socket.connect(port, host);
    await once(socket, 'connect', { signal });
    socket.send('\n');
    await once(socket, 'message', { signal });
  } finally {
    socket.close();
  }
}
