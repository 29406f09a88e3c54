// The floor for a ping: one ROUTER sends a few bytes to each DEALER, and each sends them back.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { context, Dealer, Router } from 'zeromq';

const SELF = fileURLToPath(import.meta.url);

/** Connects `count` peers from as many processes as the swarm has. `round` resolves to seconds. */
export async function startBarePeers(count, processes) {
  const router = new Router({ backlog: 4096, mandatory: true, linger: 0, receiveTimeout: 120_000 });
  await router.bind('tcp://127.0.0.1:*');
  const children = Array.from({ length: processes }, (_, index) =>
    fork(SELF, [router.lastEndpoint, Math.floor((count + index) / processes)], { detached: true }),
  );
  const peers = [];
  while (peers.length < count) peers.push((await router.receive())[0]);
  const message = Buffer.from('ping');
  return {
    pids: children.map(({ pid }) => pid),
    async round() {
      const start = performance.now();
      for (const peer of peers) await router.send([peer, message]);
      for (let left = count; left > 0; left--) await router.receive();
      return (performance.now() - start) / 1000;
    },
    async stop() {
      await Promise.all(children.map((child) => (child.kill('SIGKILL'), once(child, 'exit'))));
      router.close();
    },
  };
}

async function echo(endpoint) {
  const dealer = new Dealer({ linger: 0 });
  dealer.connect(endpoint);
  await dealer.send('here');
  for await (const [message] of dealer) await dealer.send(message);
}

if (process.argv[1] === SELF) {
  const [endpoint, count] = [process.argv[2], Number(process.argv[3])];
  context.maxSockets = count + 1;
  process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
  for (let made = 0; made < count; made++) void echo(endpoint);
}
