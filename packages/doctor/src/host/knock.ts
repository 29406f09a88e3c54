import { connect } from 'node:net';
import { errorCode, messageOf, withoutBrackets } from '@salt-ts/core/internal';

export interface Address {
  readonly host: string;
  readonly port: number;
}

export type Answer =
  | { readonly isOpen: true; readonly isZeromq: boolean }
  | { readonly isOpen: false; readonly why: string };

/** A ZeroMQ socket speaks first, and starts with this byte. */
const ZEROMQ_GREETING = 0xff;
/** How long to listen for a greeting that is not expected. */
const SILENCE_MS = 500;

const REASONS: Readonly<Record<string, string>> = {
  ECONNREFUSED: 'nothing listens there',
  ENOTFOUND: 'the name does not resolve',
  EAI_AGAIN: 'the name does not resolve',
  EHOSTUNREACH: 'there is no route to it',
  ENETUNREACH: 'there is no route to it',
};

export const labelOf = ({ host, port }: Address): string => `${/^[^[].*:|^:/.test(host) ? `[${host}]` : host}:${port}`;

/** Opens a connection, sends nothing, and closes it. */
export function knock({ host, port }: Address, timeoutMs: number, expectsGreeting = false): Promise<Answer> {
  return new Promise((resolve) => {
    const socket = connect({ host: withoutBrackets(host), port });
    let timer = setTimeout(() => settle({ isOpen: false, why: `no answer in ${timeoutMs / 1000} s` }), timeoutMs);
    const settle = (answer: Answer): void => {
      clearTimeout(timer);
      socket.destroy();
      resolve(answer);
    };
    const onError = (error: Error): void =>
      settle({ isOpen: false, why: REASONS[errorCode(error) ?? ''] ?? errorCode(error) ?? messageOf(error) });
    socket.on('error', onError).once('connect', () => {
      const silent = (): void => settle({ isOpen: true, isZeromq: false });
      clearTimeout(timer);
      timer = setTimeout(silent, expectsGreeting ? timeoutMs : Math.min(timeoutMs, SILENCE_MS));
      socket.off('error', onError).on('error', silent).on('end', silent);
      socket.on('data', (bytes: Buffer) => settle({ isOpen: true, isZeromq: bytes[0] === ZEROMQ_GREETING }));
    });
  });
}
