// Reads a PamQuestion on standard input, and prints whether PAM accepts the password and the account.
import { readFileSync, writeSync } from 'node:fs';
import { messageOf } from '@salt-ts/core/internal';
import type { PamQuestion } from '../pam-process.js';

const PAM_SUCCESS = 0;
const PAM_PROMPT_ECHO_OFF = 1;
const PAM_DISALLOW_NULL_AUTHTOK = 1;

async function isAccepted({ service, username, password }: PamQuestion): Promise<boolean> {
  const { default: koffi } = await import('koffi');
  const pam = koffi.load('libpam.so.0', { global: true });
  const libc = koffi.load('libc.so.6');
  const calloc = libc.func('void *calloc(size_t, size_t)');
  const strdup = libc.func('void *strdup(const char *)');
  const message = koffi.struct({ style: 'int', text: 'const char *' });
  const response = koffi.struct({ text: 'void *', code: 'int' });
  const converse = koffi.pointer(koffi.proto('int converse(int, void *, void *, void *)'));
  const conversation = koffi.struct({ converse, data: 'void *' });

  // PAM frees the responses, so they come from the C heap.
  const answer = (count: number, messages: unknown, out: unknown): number => {
    const responses: unknown = calloc(count, koffi.sizeof(response));
    for (let index = 0; index < count; index++) {
      const pointer: unknown = koffi.decode(messages, index * koffi.sizeof('void *'), 'void *');
      if ((koffi.decode(pointer, message) as { style: number }).style !== PAM_PROMPT_ECHO_OFF) continue;
      koffi.encode(responses, index * koffi.sizeof(response), response, { text: strdup(password), code: 0 });
    }
    koffi.encode(out, 'void *', responses);
    return PAM_SUCCESS;
  };
  const talk: unknown = calloc(1, koffi.sizeof(conversation));
  koffi.encode(talk, conversation, { converse: koffi.register(answer, converse), data: null });

  const handle: unknown[] = [null];
  const start = pam.func('int pam_start(const char *, const char *, void *, _Out_ void **)');
  if (start(service, username, talk, handle) !== PAM_SUCCESS) throw new Error(`cannot start the service "${service}"`);
  const step = (name: string, flags: number): number =>
    pam.func(`int ${name}(void *, int)`)(handle[0], flags) as number;
  const status =
    step('pam_authenticate', PAM_DISALLOW_NULL_AUTHTOK) || step('pam_acct_mgmt', PAM_DISALLOW_NULL_AUTHTOK);
  step('pam_end', status);
  return status === PAM_SUCCESS;
}

isAccepted(JSON.parse(readFileSync(0, 'utf8')) as PamQuestion).then(
  (accepted) => writeSync(1, accepted ? '\naccepted\n' : '\nrefused\n'),
  (error: unknown) => {
    writeSync(2, messageOf(error));
    process.exitCode = 1;
  },
);
