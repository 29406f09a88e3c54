import { createHash } from 'node:crypto';
import { createReadStream, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { machine } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { Config } from '@salt-ts/config/internal';
import { once, SaltError, str } from '@salt-ts/core/internal';
import { writeFileAtomically } from '@salt-ts/modules/internal';

/** The minion's code for a host that has Node: the bundler makes these files. */
export interface AgentCode {
  readonly files: readonly { readonly name: string; readonly sha256: string; readonly size: number }[];
  read(name: string): Uint8Array;
  /** Whether this process's executable holds that code itself. */
  readonly isEmbedded: boolean;
}

/** A file that a host needs. It is kept there under its hash. */
export interface Artefact {
  readonly name: string;
  readonly sha256: string;
  readonly size: number;
  open(): AsyncIterable<Uint8Array>;
}

export interface Platform {
  /** Such as `linux-x86_64-glibc`. */
  readonly name: string;
  /** Whether the host has a Node that is new enough. */
  readonly hasNode: boolean;
}

/** What to put on a host and to run there. Without `program`, the host's own Node runs `code`. */
export interface Runtime {
  readonly program?: Artefact;
  readonly code: readonly Artefact[];
}

const ownPlatform = once(
  () => `linux-${machine()}-${/ld-musl/.test(readFileSync('/proc/self/maps', 'utf8')) ? 'musl' : 'glibc'}`,
);

export class Runtimes {
  readonly #config: Config;
  readonly #agent: AgentCode;
  readonly #programs = new Map<string, Promise<Artefact>>();
  readonly #packed = new Map<string, Promise<string>>();

  constructor(config: Config, agent: AgentCode) {
    this.#config = config;
    this.#agent = agent;
  }

  /** The runtimes that could serve a host, the best first. */
  async choices({ name, hasNode }: Platform): Promise<Runtime[]> {
    const code = this.#agent.files.map((file) => ({
      ...file,
      open: () => Readable.from([this.#agent.read(file.name)]),
    }));
    const configured = this.#config.dict('ssh_runtimes').get(name);
    if (configured) return [{ program: await this.#program(str(configured), 'node'), code }];
    const choices: Runtime[] = hasNode ? [{ code }] : [];
    if (process.platform === 'linux' && name === ownPlatform()) {
      const { isEmbedded } = this.#agent;
      choices.unshift({
        program: await this.#program(process.execPath, isEmbedded ? 'salt-ssh-agent' : 'node'),
        code: isEmbedded ? [] : code,
      });
    }
    if (choices.length > 0) return choices;
    throw new SaltError('no-runtime', `there is no runtime for this host, which is ${name}`, {
      help: `install Node 20.19 or later there, or set "ssh_runtimes: {${name}: /path/to/its/node}" on the master`,
    });
  }

  /** The path of the artefact gzipped. That takes seconds, so the result is kept. */
  packed(artefact: Artefact): Promise<string> {
    const path = join(this.#folder(), `${artefact.sha256}.gz`);
    const pack = async (): Promise<string> => {
      if (!existsSync(path))
        await writeFileAtomically(path, Readable.from(artefact.open()).compose(createGzip({ level: 3 })), {
          mode: 0o600,
        });
      return path;
    };
    const packing = this.#packed.get(path) ?? pack();
    this.#packed.set(path, packing);
    return packing;
  }

  #program(path: string, name: string): Promise<Artefact> {
    const program = this.#programs.get(path) ?? this.#describe(path, name);
    this.#programs.set(path, program);
    return program;
  }

  /** Hashing Node takes as long as a whole run, so the hash is kept for as long as the file is unchanged. */
  async #describe(path: string, name: string): Promise<Artefact> {
    const stats = statSync(path, { bigint: true, throwIfNoEntry: false });
    if (!stats?.isFile()) throw this.#config.invalid('ssh_runtimes', `names ${path}, which is not a file`);
    const open = (): AsyncIterable<Uint8Array> => createReadStream(path, { highWaterMark: 1 << 20 });
    const kept = join(this.#folder(), `${stats.dev}-${stats.ino}-${stats.size}-${stats.ctimeNs}.sha256`);
    if (!existsSync(kept)) {
      const hash = createHash('sha256');
      for await (const chunk of open()) hash.update(chunk);
      await writeFileAtomically(kept, hash.digest('hex'), { mode: 0o600 });
    }
    return { name, sha256: readFileSync(kept, 'utf8'), size: Number(stats.size), open };
  }

  #folder(): string {
    const folder = join(this.#config.text('cachedir'), 'ssh');
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return folder;
  }
}
