import type { Socket } from 'node:net';
import { Duplex, type Readable, type Writable } from 'node:stream';
import { LIMITS } from './limits.js';
import { StreamLink } from './links/stream-link.js';
import { Session } from './session.js';

/** A session on a program's standard input and output. Whatever carries them, such as SSH, must protect it. */
export function sessionOverPipes(readable: Readable, writable: Writable): Session {
  const both = Duplex.from({ readable, writable });
  readable.on('end', () => both.destroy());
  const socket = Object.assign(both, { destroySoon: () => both.end() });
  return new Session(new StreamLink(socket as unknown as Socket, LIMITS.messageBytes));
}
