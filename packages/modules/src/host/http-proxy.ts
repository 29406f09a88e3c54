import type { Socket } from 'node:net';
import { type Dict, str, truthy } from '@salt-ts/core/internal';

export interface Proxy {
  readonly host: string;
  readonly port: number;
  readonly headers: Readonly<Record<string, string>>;
}

/** The configured proxy, unless `no_proxy` exempts the host. */
export function proxyFor(host: string, opts: Dict): Proxy | undefined {
  const setting = (key: string): string => (truthy(opts.get(key)) ? str(opts.get(key) ?? null) : '');
  const exempt = [opts.get('no_proxy') ?? []].flat().some((name) => name === host);
  if (exempt || setting('proxy_host') === '' || setting('proxy_port') === '') return undefined;
  const login = Buffer.from(`${setting('proxy_username')}:${setting('proxy_password')}`).toString('base64');
  return {
    host: setting('proxy_host').replace(/^http:\/\//, ''),
    port: Number(setting('proxy_port')),
    headers: setting('proxy_username') === '' ? {} : { 'proxy-authorization': `Basic ${login}` },
  };
}

/** A raw connection to an https URL's server, through the proxy. */
export async function tunnel(proxy: Proxy, url: URL, timeout: number): Promise<Socket> {
  const { request } = await import('node:http');
  const path = `${url.hostname}:${url.port || 443}`;
  return new Promise((resolve, reject) => {
    const headers = { host: path, ...proxy.headers };
    const outgoing = request({ ...proxy, method: 'CONNECT', path, headers, timeout, agent: false });
    outgoing.on('connect', ({ statusCode }, socket: Socket) => {
      if (statusCode === 200) return resolve(socket);
      socket.destroy();
      reject(new Error(`the proxy answered with status ${statusCode}`));
    });
    outgoing.on('timeout', () => outgoing.destroy(new Error('the proxy did not answer')));
    outgoing.on('error', reject).end();
  });
}
