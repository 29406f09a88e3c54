import { fileURLToPath } from 'node:url';
import { SaltError } from '@salt-ts/core/internal';
import { runProgram } from '@salt-ts/modules/internal';

export interface PamQuestion {
  readonly service: string;
  readonly username: string;
  readonly password: string;
}

const PAM_SECONDS = 60;

/** PAM blocks, and loads any module that the system names, so each check has a process of its own. */
export async function checkWithPam(question: PamQuestion): Promise<boolean> {
  const entry = fileURLToPath(new URL('./entries/pam-check.js', import.meta.url));
  const { code, stdout, stderr } = await runProgram([process.execPath, entry], {
    stdin: JSON.stringify(question),
    timeout: PAM_SECONDS,
  });
  if (code !== 0) throw new SaltError('pam-failed', `PAM cannot be asked: ${stderr.trim()}`);
  return stdout.endsWith('\naccepted\n');
}
