import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { LIMITS } from './limits.js';
import type { Link } from './links/link.js';
import { Turns } from './turns.js';

/** How many files this process may open. Node has already raised its soft limit to the hard one. */
export function openFileLimit(): number {
  try {
    return Number(/^Max open files +(\d+)/m.exec(readFileSync('/proc/self/limits', 'utf8'))?.[1] ?? Infinity);
  } catch {
    return Infinity;
  }
}

/** What the listeners of one master share: descriptors, time for handshakes, and memory for messages that are still arriving. */
export class Room {
  /** How many connections may be accepted. */
  readonly capacity: number;
  /** Links that wait for a decision on their key, oldest first. */
  readonly held = new Set<Link>();
  /** Oldest first. */
  readonly handshaking = new Set<Link>();
  readonly turns: Turns = new Turns();
  /** Descriptors beyond `capacity`, with which a newcomer can be told that the master is full. */
  readonly #hall: number;
  readonly #mostArrivingBytes: number;
  /** Oldest message first. */
  readonly #arriving = new Map<Link, number>();
  #arrivingBytes = 0;
  #sockets = 0;

  constructor(openFiles = openFileLimit(), mostArrivingBytes: number = LIMITS.arrivingBytes) {
    const spare = Math.min(LIMITS.spareFiles, Math.ceil(openFiles / 4));
    this.capacity = openFiles - spare;
    this.#hall = Math.ceil(spare / 4);
    this.#mostArrivingBytes = mostArrivingBytes;
  }

  /** Whether the accepted connections, with one that has just left its handshake, are too many. */
  get isFull(): boolean {
    return this.#sockets - this.held.size - this.handshaking.size > this.capacity;
  }

  /** Counts a new connection. Strangers give way to it, so that idle ones cannot keep real minions out. */
  enter(socket: Socket): boolean {
    if (this.handshaking.size >= LIMITS.handshakes) closeOldest(this.handshaking, 'too many handshakes at once');
    if (this.#sockets >= this.capacity + this.#hall) {
      const strangers = this.held.size > 0 ? this.held : this.handshaking;
      // A link that was closed may keep its descriptor for a moment, and those must not add up either.
      if (strangers.size === 0 || this.#sockets >= this.capacity + 2 * this.#hall) return false;
      closeOldest(strangers, 'the master is short of file descriptors');
    }
    this.#sockets += 1;
    socket.on('close', () => (this.#sockets -= 1));
    return true;
  }

  /**
   * Notes how much of a message a link holds. Past the limit, the link that holds most is closed. The oldest messages,
   * up to half the limit, are spared, or a crowd that keeps sending again would finish none.
   */
  noteArriving(link: Link, bytes: number): void {
    this.#arrivingBytes += bytes - (this.#arriving.get(link) ?? 0);
    if (bytes === 0) return void this.#arriving.delete(link);
    this.#arriving.set(link, bytes);
    if (this.#arrivingBytes <= this.#mostArrivingBytes) return;
    let olderBytes = 0;
    const newer = [...this.#arriving].filter(([, held]) => (olderBytes += held) > this.#mostArrivingBytes / 2);
    const [largest] = newer.reduce((most, one) => (one[1] > most[1] ? one : most));
    largest.close('too many large messages are arriving at once');
  }
}

function closeOldest(links: ReadonlySet<Link>, reason: string): void {
  links.values().next().value?.close(reason);
}
