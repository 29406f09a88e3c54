import {
  type Data,
  diagnosticsOf,
  type MaybePromise,
  messageOf,
  SaltError,
  str,
  type Value,
} from '@salt-ts/core/internal';
import { decode, encode } from './codec/codec.js';
import { LIMITS } from './limits.js';
import type { Link } from './links/link.js';

/** Every message is the list `[kind, number, name, body]`. */
const Kind = { request: 0, reply: 1, failure: 2, push: 3, farewell: 4 } as const;

/** The code of a request that was not looked at, and that the sender repeats by itself. */
export const RATE_LIMITED = 'rate-limited';

export type RequestHandler = (name: string, body: Value) => MaybePromise<Data | undefined>;

interface Call {
  readonly number: number;
  readonly message: Uint8Array;
  readonly resolve: (reply: Value) => void;
  readonly reject: (error: SaltError) => void;
  retries: number;
}

/** Requests, replies and pushes over one link. A session that has closed stays closed. */
export class Session {
  readonly #link: Link;
  readonly #awaitingReply = new Map<Value, Call>();
  readonly #awaitingTurn: Call[] = [];
  readonly #closeListeners: ((reason: string) => void)[] = [];
  #earlyPushes: [string, Value][] = [];
  #pushListener: ((name: string, body: Value) => void) | undefined;
  #handler: RequestHandler | undefined;
  #nextNumber = 0;
  #serving = 0;
  #unsentBytes = 0;
  /** The reason that the peer gave, if it expelled this side. */
  expelledFor: string | undefined;

  constructor(link: Link) {
    this.#link = link;
    link.onFrame = (message) => this.#take(message);
    link.onClose = (reason) => this.#closed(reason);
  }

  get isOpen(): boolean {
    return this.#link.closeReason === undefined;
  }

  /** Whether so much waits for the peer, and has for so long, that it cannot be following. */
  get isStalled(): boolean {
    return this.#unsentBytes > LIMITS.listenerBytes && this.#link.stalledMs > LIMITS.listenerStallMs;
  }

  /** Rejects with the peer's coded error, `too-large`, `too-deep`, `busy` or `disconnected`. It may be passed around unbound. */
  readonly request = (name: string, body: Data = {}): Promise<Value> =>
    new Promise((resolve, reject) => {
      if (this.#link.closeReason !== undefined) throw disconnected(this.#link.closeReason);
      if (this.#awaitingTurn.length >= LIMITS.queuedRequests)
        throw new SaltError('busy', `"${name}" was not sent: ${LIMITS.queuedRequests} requests are waiting already`);
      const number = this.#nextNumber++;
      const message = encodeMessage(Kind.request, number, name, body);
      this.#awaitingTurn.push({ number, message, resolve, reject, retries: 0 });
      this.#sendWaiting();
    });

  /** Sends a message that has no reply. */
  push(name: string, body: Data): void {
    this.pushEncoded(encodePush(name, body));
  }

  /** For a push that goes to many sessions and is encoded once. */
  pushEncoded(message: Uint8Array): void {
    void this.#send(message);
  }

  /** Pushes that came before the listener was set are given to it at once. */
  onMessage(listener: (name: string, body: Value) => void): void {
    this.#pushListener = listener;
    for (const [name, body] of this.#earlyPushes.splice(0)) listener(name, body);
  }

  onRequest(handler: RequestHandler): void {
    this.#handler = handler;
  }

  /** Called once, also when this side closes, and at once if the session is closed already. */
  onClose(listener: (reason: string) => void): void {
    if (this.#link.closeReason === undefined) this.#closeListeners.push(listener);
    else listener(this.#link.closeReason);
  }

  close(reason = 'this side closed the connection'): void {
    this.#link.close(reason);
  }

  /** Closes the session for a fault of the peer's, and tells it which. What it has not been sent yet is given up. */
  expel(reason: string): void {
    if (!this.isOpen) return;
    this.#link.discardUnsent();
    void this.#link.send(encode([Kind.farewell, 0, '', reason]));
    this.close(reason);
  }

  #sendWaiting(): void {
    while (this.#awaitingReply.size < LIMITS.requestsInFlight) {
      const call = this.#awaitingTurn.shift();
      if (!call) return;
      this.#awaitingReply.set(call.number, call);
      void this.#link.send(call.message);
    }
  }

  async #send(message: Uint8Array): Promise<void> {
    if (this.#unsentBytes > LIMITS.unsentBytes)
      return this.expel(`over ${LIMITS.unsentBytes} bytes were waiting to be read`);
    this.#unsentBytes += message.length;
    await this.#link.send(message);
    this.#unsentBytes -= message.length;
  }

  #take(bytes: Uint8Array): void {
    try {
      const message = decode(bytes);
      const [kind, number, name, body = null] = Array.isArray(message) ? message : [];
      if (typeof number !== 'number' || typeof name !== 'string') throw new Error('a message is malformed');
      if (kind === Kind.request) void this.#serve(number, name, body);
      else if (kind === Kind.push) this.#takePush(name, body);
      else if (kind === Kind.farewell) this.close((this.expelledFor = str(body).slice(0, 200)));
      else this.#settle(number, kind === Kind.reply ? undefined : name, body);
    } catch (error) {
      this.expel(messageOf(error));
    }
  }

  #takePush(name: string, body: Value): void {
    if (this.#pushListener) this.#pushListener(name, body);
    else if (this.#earlyPushes.push([name, body]) > LIMITS.earlyPushes) throw new Error('nothing listens to pushes');
  }

  #settle(number: number, failureCode: string | undefined, body: Value): void {
    const call = this.#awaitingReply.get(number);
    if (!call) throw new Error('a reply answers no request');
    this.#awaitingReply.delete(number);
    if (failureCode === undefined) call.resolve(body);
    else if (failureCode === RATE_LIMITED && call.retries++ < LIMITS.rateRetries) this.#awaitingTurn.unshift(call);
    else call.reject(new SaltError(failureCode, str(body)));
    this.#sendWaiting();
  }

  async #serve(number: number, name: string, body: Value): Promise<void> {
    // A peer may see a reply, and ask again, just before that reply is counted as sent here.
    if (++this.#serving > 2 * LIMITS.requestsInFlight) return this.expel('too many requests at once');
    let answer: Uint8Array;
    try {
      if (!this.#handler) throw new SaltError('refused', 'this session takes no requests');
      answer = encodeMessage(Kind.reply, number, name, (await this.#handler(name, body)) ?? null);
    } catch (error) {
      const problems = diagnosticsOf(error);
      const text = problems.map(({ message, help }) => (help ? `${message} (${help})` : message)).join('\n');
      answer = encode([Kind.failure, number, problems[0]?.code ?? 'failure', text]);
    }
    await this.#send(answer);
    this.#serving -= 1;
  }

  #closed(reason: string): void {
    for (const call of [...this.#awaitingReply.values(), ...this.#awaitingTurn.splice(0)])
      call.reject(disconnected(reason));
    this.#awaitingReply.clear();
    for (const listener of this.#closeListeners.splice(0)) listener(reason);
  }
}

export function encodePush(name: string, body: Data): Uint8Array {
  return encodeMessage(Kind.push, 0, name, body);
}

/** For a link that puts pushes into another protocol. Undefined for any other kind of message. */
export function decodePush(bytes: Uint8Array): { name: Value; body: Value } | undefined {
  const message = decode(bytes);
  const [kind, , name = null, body = null] = Array.isArray(message) ? message : [];
  return kind === Kind.push ? { name, body } : undefined;
}

function encodeMessage(kind: number, number: number, name: string, body: Data): Uint8Array {
  const message = encode([kind, number, name, body]);
  if (message.length > LIMITS.messageBytes) {
    throw new SaltError(
      'too-large',
      `"${name}" takes ${message.length} bytes, and a message may take ${LIMITS.messageBytes}`,
    );
  }
  return message;
}

function disconnected(reason: string): SaltError {
  return new SaltError('disconnected', `the connection to the master was lost: ${reason}`);
}
