import { randomUUID } from 'node:crypto';
import { connect, type Socket } from 'node:net';
import { errorCode, messageOf } from '@salt-ts/core/internal';
import { LIMITS } from '@salt-ts/transport/internal';
import { frame, FrameReader } from '../wire/tcp-frames.js';
import { unpack } from '../wire/unpack.js';
import { type Address, type Dialer, KEEPALIVE_SECONDS, type LineEvents, MASTER_CLOSED } from './line.js';

function open(address: Address, { onConnect, onMessage, onEnd }: LineEvents): Socket {
  const reader = new FrameReader(LIMITS.messageBytes);
  return connect({ ...address, noDelay: true, keepAlive: true, keepAliveInitialDelay: KEEPALIVE_SECONDS * 1000 })
    .on('connect', onConnect)
    .on('error', (error) => onEnd(errorCode(error) ?? error.message))
    .on('close', () => onEnd(MASTER_CLOSED))
    .on('data', (chunk: Buffer) => {
      try {
        for (const { body } of reader.take(chunk)) onMessage(body);
      } catch (error) {
        onEnd(messageOf(error));
      }
    });
}

export const tcp: Dialer = {
  requests(address, events) {
    const socket = open(address, events);
    return {
      send: (message) => void socket.write(frame(message, { mid: randomUUID() })),
      close: () => void socket.destroy(),
    };
  },

  publications(address, events, greeting) {
    // A publication is packed once more inside its frame.
    const socket = open(address, {
      ...events,
      onMessage: (body) => events.onMessage(body instanceof Uint8Array ? unpack(body) : body),
    });
    socket.write(frame(greeting));
    return { close: () => void socket.destroy() };
  },
};
