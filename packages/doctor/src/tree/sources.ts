import { readFileSync } from 'node:fs';
import { decodeSource, errorCode, messageOf, type Source } from '@salt-ts/core/internal';
import type { Findings } from '../findings.js';

/** The text of a file that must be text, with plain line ends. Undefined once it has been reported. */
export async function readSource(file: string, findings: Findings): Promise<Source | undefined> {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    reportUnreadable(file, error, findings);
    return undefined;
  }
  const source = await findings.attempt('file', 'encoding', file, () => decodeSource(file, bytes));
  return source && { file, text: source.text.replace(/\r\n?/g, '\n') };
}

export function reportUnreadable(path: string, error: unknown, findings: Findings): void {
  const message = `it cannot be read: ${errorCode(error) ?? messageOf(error)}`;
  findings.add('unchecked', { kind: 'file', name: 'unreadable', message, help: "run this as the daemon's user" }, path);
}
