import { once } from 'node:events';
import { connect } from 'node:net';
import { userInfo } from 'node:os';
import { type Data, type Dict, errorCode, messageOf, SaltError, type Value } from '@salt-ts/core/internal';
import { LIMITS, s, Session, STANDING, StreamLink } from '@salt-ts/transport/internal';
import type { Standing } from '@salt-ts/output/internal';
import { BUS_EVENT, type BusEvent, LOCAL_PROTOCOL_VERSION, LOCAL_REQUESTS, OUTCOME } from './protocol.js';
import type { JobRequest, LocalBody, LocalReply, LocalRequestName, Outcome, Publication } from './protocol.js';
import { type Door, socketAddress } from './socket-path.js';

export interface RunningJob extends Publication {
  /** One for each of `minions`, as they come. */
  readonly outcomes: AsyncIterable<Outcome>;
}

export type ProgressListener = (id: string, standing: Standing) => void;

const PROGRESS = s.record({ id: s.text, ...STANDING });
const STREAMED = s.record({ stream: s.count, item: s.any });

/** A connection to the master on this machine. */
export class MasterClient {
  readonly #session: Session;
  readonly #streams = new Map<number, Stream>();
  #nextStream = 0;

  private constructor(session: Session) {
    this.#session = session;
    session.onMessage((name, body) => {
      const { stream, item } = STREAMED(body, name);
      this.#streams.get(stream)?.take(item);
    });
    session.onClose(() => this.#streams.forEach((stream) => stream.end?.()));
  }

  /** Rejects with the code `master-down` when no master listens in `sockDir`. */
  static async connect(sockDir: string, user = operatorName(), door: Door = 'operators'): Promise<MasterClient> {
    let link: StreamLink;
    try {
      const socket = connect(socketAddress(sockDir, door));
      await once(socket, 'connect');
      link = new StreamLink(socket, LIMITS.messageBytes);
    } catch (error) {
      throw connectionFailure(sockDir, error);
    }
    const client = new MasterClient(new Session(link));
    await client.ask('hello', { version: LOCAL_PROTOCOL_VERSION, user });
    return client;
  }

  async ask<N extends LocalRequestName>(name: N, body: LocalBody<N>): Promise<LocalReply<N>> {
    const reply = await this.#session.request(name, body as Data);
    return LOCAL_REQUESTS[name].reply(reply, `the reply to ${name}`) as LocalReply<N>;
  }

  /** Whether the master ended this session on purpose. */
  get wasExpelled(): boolean {
    return this.#session.expelledFor !== undefined;
  }

  /** Publishes a job, and follows it. */
  run(request: JobRequest & { ticket?: string }, onProgress?: ProgressListener): Promise<RunningJob> {
    return this.#watch((streams) => this.ask('job.publish', { ...request, ...streams }), onProgress);
  }

  /** Follows the job that was published with this ticket, from its first outcome on. */
  follow(request: JobRequest & { ticket: string }, onProgress?: ProgressListener): Promise<RunningJob> {
    const { ticket, timeout, gather_job_timeout } = request;
    return this.#watch(
      (streams) => this.ask('job.follow', { ticket, timeout, gather_job_timeout, ...streams }),
      onProgress,
    );
  }

  async #watch(
    begin: (streams: { stream: number; progress: number | undefined }) => Promise<Publication>,
    onProgress: ProgressListener | undefined,
  ): Promise<RunningJob> {
    const arrived: Value[] = [];
    let wake = (): void => {};
    const stream = this.#open({ take: (item) => [arrived.push(item), wake()], end: () => wake() });
    const take = (item: Value): void => {
      const { id, ...standing } = PROGRESS(item, 'progress');
      onProgress?.(id, standing);
    };
    const progress = onProgress && this.#open({ take });
    const publication = await begin({ stream, progress });
    const [session, streams] = [this.#session, this.#streams];

    async function* follow(): AsyncIterable<Outcome> {
      try {
        for (let left = publication.minions.length; left > 0;) {
          if (arrived.length === 0 && !session.isOpen) throw masterStopped(session, publication);
          if (arrived.length === 0) await new Promise<void>((resolve) => (wake = resolve));
          left -= arrived.length;
          for (const item of arrived.splice(0)) yield OUTCOME(item, 'an outcome');
        }
      } finally {
        for (const number of [stream, progress ?? stream]) streams.delete(number);
      }
    }
    return { ...publication, outcomes: follow() };
  }

  async callRunner(
    call: LocalBody<'runner.call'>,
    print: (line: string) => void,
    onProgress?: (progress: Dict) => void,
  ): Promise<LocalReply<'runner.call'>> {
    const stream = this.#open({ take: (item) => print(s.text(item, 'a line')) });
    const progress = onProgress && this.#open({ take: (item) => onProgress(s.dict(item, 'progress')) });
    return this.ask('runner.call', { ...call, stream, progress }).finally(() => {
      for (const number of [stream, progress ?? stream]) this.#streams.delete(number);
    });
  }

  /** The events whose tags fit a glob, from when this resolves until `signal` aborts. */
  async listen(tagmatch: string, signal?: AbortSignal): Promise<AsyncIterable<BusEvent>> {
    const arrived: Value[] = [];
    let wake = (): void => {};
    const stream = this.#open({ take: (item) => [arrived.push(item), wake()], end: () => wake() });
    signal?.addEventListener('abort', () => wake(), { once: true });
    await this.ask('events.listen', { tagmatch, stream });
    const [session, streams] = [this.#session, this.#streams];

    async function* follow(): AsyncIterable<BusEvent> {
      try {
        while (!signal?.aborted) {
          if (arrived.length === 0 && !session.isOpen)
            throw new SaltError('disconnected', whyClosed(session, 'the master has stopped'));
          if (arrived.length === 0) await new Promise<void>((resolve) => (wake = resolve));
          for (const item of arrived.splice(0)) yield BUS_EVENT(item, 'an event');
        }
      } finally {
        streams.delete(stream);
      }
    }
    return follow();
  }

  close(): void {
    this.#session.close();
  }

  #open(stream: Stream): number {
    this.#streams.set(this.#nextStream, stream);
    return this.#nextStream++;
  }
}

interface Stream {
  take(item: Value): unknown;
  end?(): void;
}

/** Who a job is recorded under, spelt as in Salt. */
export function operatorName(): string {
  if (process.env['SUDO_USER']) return `sudo_${process.env['SUDO_USER']}`;
  try {
    return userInfo().username;
  } catch {
    return `uid ${process.getuid?.()}`;
  }
}

function whyClosed({ expelledFor }: Session, otherwise: string): string {
  return expelledFor === undefined ? otherwise : `the master ended the session: ${expelledFor}`;
}

function masterStopped(session: Session, { jid }: Publication): SaltError {
  return new SaltError('disconnected', whyClosed(session, 'the master stopped before every minion had answered'), {
    help: `the job goes on; once the master is back, see "salt-run jobs.lookup_jid ${jid}"`,
  });
}

function connectionFailure(sockDir: string, error: unknown): SaltError {
  const code = errorCode(error);
  // A master that dies resets the connections that it had not yet taken.
  if (code === 'ENOENT' || code === 'ECONNREFUSED' || code === 'ECONNRESET') {
    return new SaltError('master-down', `no master is listening in ${sockDir}`, {
      help: 'start salt-master, or name its config folder with -c',
    });
  }
  const help = code === 'EACCES' ? "run this as root or as the master's user" : undefined;
  return new SaltError(
    code === 'EACCES' ? 'not-operator' : 'master-unreachable',
    `cannot reach the master in ${sockDir}: ${code ?? messageOf(error)}`,
    {
      help,
    },
  );
}
