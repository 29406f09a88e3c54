import { SaltError, type Source } from './diagnostics.js';
import { escapeCodePoint } from './repr.js';

const CONTROLS = /[\0-\x08\x0b-\x1f\x7f-\x9f\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/** Shows control characters other than tab and newline as escapes, so that text cannot drive a terminal. */
export function printable(text: string): string {
  return text.replace(CONTROLS, (char) => escapeCodePoint(char.charCodeAt(0)));
}

/** As `printable`, and on one line, for text that must not forge a heading or a log record. */
export function printableLine(text: string): string {
  return printable(text).replaceAll('\n', '\\n');
}

/** Reads a file's bytes as UTF-8, or as UTF-16 when a byte-order mark says so. The mark is dropped. */
export function decodeSource(file: string, bytes: Uint8Array): Source {
  const mark = ((bytes[0] ?? 0) << 8) | (bytes[1] ?? 0);
  const encoding = mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
  try {
    return { file, text: new TextDecoder(encoding, { fatal: true }).decode(bytes) };
  } catch {
    const text = new TextDecoder(encoding).decode(bytes);
    const start = Math.max(0, text.indexOf('\ufffd'));
    throw new SaltError('bad-encoding', `this file is not valid ${encoding.toUpperCase()}`, {
      span: { source: { file, text }, start, end: start + 1 },
      help: 'save it as UTF-8',
    });
  }
}
