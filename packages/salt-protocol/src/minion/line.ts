import { type Data, SaltError, type Value } from '@salt-ts/core/internal';

export interface Address {
  /** An IP address. */
  readonly host: string;
  readonly port: number;
}

/** A connection to one of the master's ports. It is never made again: a new one could lead to another master. */
export interface Line {
  send(message: Data): void;
  close(): void;
}

export interface LineEvents {
  readonly onConnect: () => void;
  readonly onMessage: (message: Value) => void;
  /** May come more than once. */
  readonly onEnd: (reason: string) => void;
}

export interface Dialer {
  /** For the return port, where each message gets one answer before the next is sent. */
  requests(address: Address, events: LineEvents): Line;
  /** For the publish port. Only `tcp` sends the `greeting`, which says who listens. */
  publications(address: Address, events: LineEvents, greeting: Data): Pick<Line, 'close'>;
}

export const MASTER_CLOSED = 'the master closed the connection';
/** Salt's protocol has no heartbeat, so the kernel's probes must find a dead connection. */
export const KEEPALIVE_SECONDS = 30;

export async function loadDialer(transport: string): Promise<Dialer> {
  if (transport === 'tcp') return (await import('./tcp-lines.js')).tcp;
  if (transport === 'zeromq') return (await import('./zeromq-lines.js')).zeromq;
  throw new SaltError('bad-config', `there is no transport "${transport}"`, { help: 'use zeromq or tcp' });
}
