import { once } from 'node:events';
import net from 'node:net';

export type Direction = 'up' | 'down';
export type Tampering = 'truncated' | 'oversized' | 'replayed' | 'reordered';

const PORTS = [4505, 4506];
const ZMTP_LONG = 2;

const FRAMING = {
  tcp: {
    greetingBytes: 0,
    size: (bytes: Buffer) => (bytes.length < 4 ? Infinity : 4 + bytes.readUInt32BE()),
    hugeHeader: Buffer.from([0x40, 0, 0, 0]),
  },
  zeromq: {
    greetingBytes: 64,
    size(bytes: Buffer) {
      if (bytes[0] & ZMTP_LONG) return bytes.length < 9 ? Infinity : 9 + Number(bytes.readBigUInt64BE(1));
      return bytes.length < 2 ? Infinity : 2 + bytes[1];
    },
    hugeHeader: Buffer.from([ZMTP_LONG, 0, 0, 0, 0, 0x40, 0, 0, 0]),
  },
};
export type Transport = keyof typeof FRAMING;

interface Circuit {
  minion: net.Socket;
  master: net.Socket;
  /** Nothing passes any more, not even the end of the connection. */
  isDeaf: boolean;
}

/** Carries one minion's connections to the master, frame by frame, as a middlebox that can misbehave. */
export class Relay {
  delayMs = 0;
  readonly #framing;
  readonly #circuits = new Set<Circuit>();
  readonly #servers: net.Server[] = [];
  #pending: { how: Tampering; direction: Direction; done: () => void } | undefined;

  constructor(transport: Transport) {
    this.#framing = FRAMING[transport];
  }

  /** With several masters it is their balancer, and takes them in turn. */
  async listen(address: string, masters: string[]) {
    let turn = 0;
    for (const port of PORTS) {
      const server = net.createServer({ noDelay: true }, (minion) =>
        this.#join(minion, net.connect({ host: masters[turn++ % masters.length], port, noDelay: true })),
      );
      this.#servers.push(server);
      await once(server.listen(port, address), 'listening');
    }
  }

  /** Spoils the next frame that goes this way, and calls `done`. Gives the way to call it off. */
  tamper(how: Tampering, direction: Direction, done: () => void) {
    this.#pending = { how, direction, done };
    return () => (this.#pending = undefined);
  }

  /** Ends the present connections on one side, and tells the other nothing. Gives the way to reset that one too. */
  halfOpen(closed: 'minion' | 'master') {
    const circuits = [...this.#circuits];
    for (const circuit of circuits) {
      circuit.isDeaf = true;
      circuit[closed].destroy();
    }
    const otherSides = circuits.map((circuit) => circuit[closed === 'minion' ? 'master' : 'minion']);
    return { otherSides, reset: () => otherSides.forEach((socket) => socket.destroy()) };
  }

  reset() {
    for (const { minion, master } of this.#circuits) for (const socket of [minion, master]) socket.destroy();
  }

  close() {
    this.reset();
    for (const server of this.#servers) server.close();
  }

  #join(minion: net.Socket, master: net.Socket) {
    const circuit = { minion, master, isDeaf: false };
    this.#circuits.add(circuit);
    this.#carry(circuit, minion, master, 'up');
    this.#carry(circuit, master, minion, 'down');
  }

  #carry(circuit: Circuit, from: net.Socket, to: net.Socket, direction: Direction) {
    let queue = Promise.resolve();
    const later = (act: () => void) => {
      const due = this.delayMs > 0 ? new Promise((resolve) => setTimeout(resolve, this.delayMs)) : undefined;
      queue = queue.then(() => due).then(() => void (circuit.isDeaf || act()));
    };
    const send = (bytes: Buffer) => later(() => to.write(bytes));
    let greetingLeft = this.#framing.greetingBytes;
    let rest = Buffer.alloc(0);
    let overtaken: Buffer | undefined;

    const pass = (frame: Buffer) => {
      const fault = this.#pending?.direction === direction && !circuit.isDeaf ? this.#pending : undefined;
      if (overtaken) {
        send(Buffer.concat([frame, overtaken]));
        overtaken = undefined;
        return;
      }
      if (!fault) return send(frame);
      this.#pending = undefined;
      if (fault.how === 'reordered') overtaken = frame;
      if (fault.how === 'truncated') send(frame.subarray(0, Math.max(frame.length >> 1, frame.length - 20)));
      if (fault.how === 'oversized') send(Buffer.concat([this.#framing.hugeHeader, frame]));
      if (fault.how === 'replayed') send(Buffer.concat([frame, frame]));
      fault.done();
    };

    from.on('data', (chunk) => {
      const greeting = chunk.subarray(0, greetingLeft);
      greetingLeft -= greeting.length;
      if (greeting.length > 0) send(greeting);
      rest = Buffer.concat([rest, chunk.subarray(greeting.length)]);
      for (let size; rest.length >= (size = this.#framing.size(rest)); rest = rest.subarray(size))
        pass(rest.subarray(0, size));
    });
    from.on('error', () => {});
    from.on('close', () => {
      this.#circuits.delete(circuit);
      later(() => to.destroySoon());
    });
  }
}
