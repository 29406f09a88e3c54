import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { LIMITS } from '../limits.js';
import type { Carrier } from './link.js';
import { StreamLink } from './stream-link.js';

export const tcp: Carrier = {
  connect: (address) => new StreamLink(connect({ ...address, noDelay: true }), LIMITS.frameBytes),

  async listen(address, onLink) {
    const server = createServer({ noDelay: true }, (socket) => onLink(new StreamLink(socket, LIMITS.loginFrameBytes)));
    await once(server.listen({ ...address, backlog: LIMITS.handshakes }), 'listening');
    // A failed accept, as when descriptors run out, costs that one peer a retry.
    server.on('error', () => {});
    return {
      port: (server.address() as AddressInfo).port,
      close: () => new Promise((resolve) => server.close(() => resolve())),
    };
  },
};
