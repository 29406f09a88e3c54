import { messageOf } from '@salt-ts/core/internal';

/** The cause of a failed system call in plain words, such as "no space left on device". */
export function explainSystemError(error: unknown): string {
  const message = messageOf(error);
  return /^E[A-Z0-9]+: ([^,]+),/.exec(message)?.[1] ?? message;
}
