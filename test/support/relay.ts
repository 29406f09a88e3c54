import { once } from 'node:events';
import net from 'node:net';
import { onTestFinished } from 'vitest';

interface RelayPlan {
  /** Where it listens. By default, on a free port of 127.0.0.1. */
  host?: string;
  port?: number;
  /** Sees what passes, both ways. */
  onBytes?: (bytes: Buffer) => void;
}

/** A way to a port on 127.0.0.1, for the current test. It can go silent, as a cut cable does. */
export async function startRelay(target: number, { host = '127.0.0.1', port = 0, onBytes }: RelayPlan = {}) {
  const sockets = new Set<net.Socket>();
  let frozen: { answersOnly: boolean; held: (() => unknown)[] } | undefined;
  const server = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ port: target, host: '127.0.0.1', noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ] as const) {
      const pass = (act: () => unknown) =>
        frozen && (from === far || !frozen.answersOnly) ? frozen.held.push(act) : act();
      sockets.add(from.on('error', () => {}));
      from.on('data', (bytes: Buffer) => [onBytes?.(bytes), pass(() => to.write(bytes))]);
      from.on('close', () => [sockets.delete(from), pass(() => to.destroySoon())]);
    }
  });
  await once(server.listen(port, host), 'listening');
  const reset = () => sockets.forEach((socket) => socket.destroy());
  onTestFinished(() => void [server.close(), reset()]);
  return {
    port: (server.address() as net.AddressInfo).port,
    /** Ends the present connections, and so loses what is held. */
    reset,
    /** Holds back all that comes, and gives the way to let it go on. */
    freeze({ answersOnly = false } = {}) {
      const { held } = (frozen = { answersOnly, held: [] as (() => unknown)[] });
      return () => {
        frozen = undefined;
        for (const act of held) act();
      };
    },
  };
}
