import type { ChildProcessWithoutNullStreams } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import type { Config } from '@salt-ts/config/internal';
import { SaltError } from '@salt-ts/core/internal';
import { inventoryScript, MARK, receiveScript, startScript, SUDO_PROMPT, surveyScript } from './host-script.js';
import type { Host } from './roster.js';
import type { Artefact, Runtimes } from './runtime.js';

const MAX_CHATTER_BYTES = 1 << 20;

/** Reads the next of our lines, and not a byte more. Undefined when the connection ends. */
function nextWords({ stdout }: ChildProcessWithoutNullStreams): Promise<string[] | undefined> {
  return new Promise((resolve) => {
    let held = Buffer.alloc(0);
    const finish = (words?: string[]): void => {
      stdout.pause().off('data', take).off('close', finish);
      resolve(Array.isArray(words) ? words : undefined);
    };
    const take = (chunk: Buffer): void => {
      held = Buffer.concat([held, chunk]);
      const start = held.indexOf(MARK);
      const end = start === -1 ? -1 : held.indexOf('\n', start);
      if (end === -1) return held.length > MAX_CHATTER_BYTES ? finish() : undefined;
      finish(
        held
          .toString('utf8', start + MARK.length, end)
          .trim()
          .split(' '),
      );
      if (end + 1 < held.length) stdout.unshift(held.subarray(end + 1));
    };
    if (stdout.closed) finish();
    else stdout.on('data', take).on('close', finish).resume();
  });
}

/** Answers sudo's prompt once. A second prompt means that the password is wrong. */
function answerSudo(ssh: ChildProcessWithoutNullStreams, password: string): void {
  let prompts = 0;
  ssh.stderr.on('data', (text: string) => {
    if (!text.includes(SUDO_PROMPT)) return;
    if (++prompts === 1) ssh.stdin.write(`${password}\n`);
    else ssh.stdin.end();
  });
}

const isNewEnough = (version = ''): boolean => version.localeCompare('v20.19', 'en', { numeric: true }) >= 0;

/** Takes a connection that runs `openingCommand` to where the agent speaks on it. False when it ends before that. */
export async function startAgent(
  ssh: ChildProcessWithoutNullStreams,
  host: Host,
  config: Config,
  runtimes: Runtimes,
): Promise<boolean> {
  const say = async (script?: string): Promise<string[] | undefined> => {
    if (script !== undefined) ssh.stdin.write(script);
    const words = await nextWords(ssh);
    if (words?.[0] === 'failed') throw new SaltError('ssh-setup', words.slice(1).join(' '));
    return words;
  };
  const upload = async (artefact: Artefact, gzipped: boolean): Promise<boolean> => {
    const packed = gzipped ? await runtimes.packed(artefact) : undefined;
    if (!(await say(receiveScript(artefact, packed ? statSync(packed).size : artefact.size, gzipped)))) return false;
    const stored = say();
    const sent = (async (): Promise<void> => {
      for await (const chunk of packed ? createReadStream(packed) : artefact.open()) {
        if (!ssh.stdin.write(chunk)) await once(ssh.stdin, 'drain');
      }
    })();
    // The host may give up half-way, and then its answer comes first.
    return (
      (await Promise.race([
        stored,
        sent.then(
          () => stored,
          () => stored,
        ),
      ])) !== undefined
    );
  };

  if (host.sudo && host.passwd !== undefined) answerSudo(ssh, host.passwd);
  const deadline = setTimeout(() => ssh.kill(), (2 * host.timeout + 5) * 1000);
  const opened = await say().finally(() => clearTimeout(deadline));
  const isRandom = config.flag('rand_thin_dir');
  const survey = surveyScript(
    host,
    isRandom ? `-${randomBytes(8).toString('hex')}` : '',
    isRandom || config.flag('ssh_wipe'),
  );
  const [, system, machine, libc, packing, node] = (opened && (await say(survey))) ?? [];
  if (system === undefined) return false;

  const name = [system.toLowerCase(), machine, ...(system === 'Linux' ? [libc] : [])].join('-');
  for (const runtime of await runtimes.choices({ name, hasNode: isNewEnough(node) })) {
    const artefacts = [runtime.program ?? [], runtime.code].flat();
    const missing = await say(inventoryScript(artefacts));
    for (const [index, artefact] of artefacts.entries()) {
      const wanted = config.flag('regen_thin') || missing?.includes(String(index));
      if (wanted && !(await upload(artefact, packing === 'gzip'))) return false;
    }
    const started = await say(startScript(runtime));
    if (started?.[0] !== 'stopped') return started !== undefined;
  }
  throw new SaltError('no-runtime', `the runtime does not start on this host, which is ${name}`, {
    help: `if its folder is mounted noexec, set thin_dir; otherwise install Node 20.19 or later there, or set ssh_runtimes`,
  });
}
