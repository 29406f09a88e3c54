import { spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { onTestFinished, vi } from 'vitest';

export { freePorts } from './free-ports.mjs';

export const BIN = path.resolve(import.meta.dirname, '../../dist/bin');

// It adds 60 ms to every start of Node.
const { NODE_EXTRA_CA_CERTS: _slow, ...inherited } = process.env;
export const ENV = inherited;

export interface Ran {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** Starts one of the bundled commands in a process group of its own. */
export function start(command: string, args: string[], env = {}) {
  const child = spawn(process.execPath, [path.join(BIN, command), ...args], {
    env: { ...ENV, ...env },
    detached: true,
  });
  const seen: Ran = { code: null, stdout: '', stderr: '' };
  child.stdin.end();
  child.stdout.setEncoding('utf8').on('data', (text) => (seen.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (seen.stderr += text));
  const ended = new Promise<Ran>((resolve) => child.on('close', (code) => resolve({ ...seen, code })));
  return { child, seen, ended };
}

export const run = (command: string, args: string[], env = {}) => start(command, args, env).ended;

/** Repeats a check until it no longer throws. */
export const eventually = <T>(check: () => T) => vi.waitFor(check, { timeout: 60_000, interval: 100 });

export function jidIn(text: string) {
  const [jid] = /\d{20}/.exec(text) ?? [];
  if (!jid) throw new Error(`there is no jid in: ${text}`);
  return jid;
}

/** A temporary folder with `salt/`, `pillar/` and `out/`. In a file's text, `@ROOT@` stands for the folder. */
export class Sandbox {
  readonly root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'salt-ts-')));

  constructor(files: Record<string, string | Uint8Array> = {}) {
    for (const folder of ['salt', 'pillar', 'out']) fs.mkdirSync(this.path(folder));
    for (const [name, text] of Object.entries(files)) this.write(name, text);
  }

  path(name: string) {
    return path.join(this.root, name);
  }

  write(name: string, text: string | Uint8Array) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), typeof text === 'string' ? text.replaceAll('@ROOT@', this.root) : text);
  }

  read(name: string) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  /** Writes `<home>/etc/<role>`, keeping the daemon inside `<home>` and on loopback. */
  configure(role: 'master' | 'minion', home: string, settings: object) {
    const all = {
      user: os.userInfo().username,
      root_dir: this.path(home),
      file_roots: { base: [this.path('salt')] },
      pillar_roots: { base: [this.path('pillar')] },
      [role === 'master' ? 'interface' : 'master']: '127.0.0.1',
      ...settings,
    };
    this.write(
      `${home}/etc/${role}`,
      Object.entries(all)
        .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
        .join(''),
    );
  }

  remove() {
    fs.rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** A sandbox for the current test. */
export function sandbox(files: Record<string, string | Uint8Array> = {}) {
  const box = new Sandbox(files);
  onTestFinished(() => box.remove());
  return box;
}

/** A masterless minion, `minion1`, for the current test. */
export function masterless(files: Record<string, string | Uint8Array> = {}, settings = {}) {
  const box = sandbox(files);
  box.configure('minion', 'minion1', { id: 'minion1', file_client: 'local', ...settings });
  const startCall = (...args: string[]) => start('salt-call', ['-c', box.path('minion1/etc'), ...args]);
  const saltCall = (...args: string[]) => startCall(...args).ended;
  /** The function's return, as data. */
  const call = async (...args: string[]) => {
    const { stdout, stderr } = await saltCall('--out=json', ...args);
    if (stdout === '') throw new Error(stderr);
    return JSON.parse(stdout).local;
  };
  return Object.assign(box, { startCall, saltCall, call });
}
