import { messageOf } from '@salt-ts/core/internal';
import { LIMITS } from '@salt-ts/transport/internal';
import { Request, Subscriber } from 'zeromq';
import { pack } from '../wire/pack.js';
import { unpack } from '../wire/unpack.js';
import { type Address, type Dialer, KEEPALIVE_SECONDS, type LineEvents, MASTER_CLOSED } from './line.js';

const OPTIONS = {
  reconnectInterval: -1,
  linger: 0,
  maxMessageSize: LIMITS.messageBytes,
  tcpKeepalive: 1,
  tcpKeepaliveIdle: KEEPALIVE_SECONDS,
  tcpKeepaliveInterval: 5,
  tcpKeepaliveCount: 4,
};
/** Time for a message that arrived just before a disconnection to be read. */
const LAST_MESSAGE_MS = 20;

function open(socket: Request | Subscriber, { host, port }: Address, onEnd: LineEvents['onEnd']): void {
  try {
    socket.ipv6 = host.includes(':');
    socket.events.on('close', () => onEnd('ECONNREFUSED'));
    socket.events.on('disconnect', () => setTimeout(onEnd, LAST_MESSAGE_MS, MASTER_CLOSED));
    socket.connect(`tcp://${socket.ipv6 ? `[${host}]` : host}:${port}`);
  } catch (error) {
    socket.close();
    throw error;
  }
}

/** With `zmq_filtering`, a topic comes before the message. */
const messageIn = (parts: Buffer[]): ReturnType<typeof unpack> => unpack(parts.at(-1) ?? Buffer.alloc(0));

export const zeromq: Dialer = {
  requests(address, { onConnect, onMessage, onEnd }) {
    const socket = new Request(OPTIONS);
    socket.events.on('connect', onConnect);
    open(socket, address, onEnd);
    return {
      send(message) {
        socket
          .send(pack(message))
          .then(async () => onMessage(messageIn(await socket.receive())))
          .catch((error: unknown) => onEnd(messageOf(error)));
      },
      close: () => socket.close(),
    };
  },

  publications(address, { onConnect, onMessage, onEnd }) {
    const socket = new Subscriber({ ...OPTIONS, receiveHighWaterMark: 0 });
    socket.subscribe();
    socket.events.on('handshake', onConnect);
    open(socket, address, onEnd);
    const receiveAll = async (): Promise<void> => {
      for await (const parts of socket) onMessage(messageIn(parts));
    };
    receiveAll().catch((error: unknown) => onEnd(messageOf(error)));
    return { close: () => socket.close() };
  },
};
