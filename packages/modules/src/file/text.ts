import { isUtf8 } from 'node:buffer';
import { knownSecrets, MASK, unifiedDiff } from '@salt-ts/core/internal';

const SAMPLE = 512;
const STRAY_BYTE = /([\udc80-\udcff])/u;
const SEQUENCE = /[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3}|[\x80-\xff]/g;

/** UTF-8, in which each byte that is not becomes a lone surrogate, so that `toBytes` restores it. */
export function toText(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  return bytes.toString('latin1').replace(SEQUENCE, (sequence) => {
    const raw = Buffer.from(sequence, 'latin1');
    return isUtf8(raw) ? raw.toString() : String.fromCharCode(...Array.from(raw, (byte) => 0xdc00 + byte));
  });
}

export function toBytes(text: string): Buffer {
  if (!STRAY_BYTE.test(text)) return Buffer.from(text);
  const parts = text.split(STRAY_BYTE);
  return Buffer.concat(parts.map((part, at) => (at % 2 ? Buffer.of(part.charCodeAt(0) - 0xdc00) : Buffer.from(part))));
}

/** For a report: stray bytes are shown as Latin-1. */
export function readable(text: string): string {
  return text.replace(new RegExp(STRAY_BYTE, 'gu'), (char) => String.fromCharCode(char.charCodeAt(0) - 0xdc00));
}

/** Judges by the start: no NUL, and either UTF-8 or mostly printable ASCII. */
export function looksLikeText(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, SAMPLE);
  if (sample.includes(0)) return false;
  // The sample may end inside a character.
  const cuts = bytes.length > SAMPLE ? [0, 1, 2, 3] : [0];
  if (cuts.some((cut) => isUtf8(sample.subarray(0, sample.length - cut)))) return true;
  return sample.toString('latin1').replace(/[ -~\n\r\t\b]/g, '').length <= sample.length * 0.3;
}

/** Lines with their endings. */
export function linesOf(text: string): string[] {
  return text.match(/[^\n]*\n|[^\n]+/g) ?? [];
}

/** Lines without their endings, broken wherever Python's `splitlines` breaks them. */
export function bareLines(text: string): string[] {
  const lines = text.split(/\r\n|[\n-\r\x1c-\x1e\x85\u2028\u2029]/);
  return lines.at(-1) === '' ? lines.slice(0, -1) : lines;
}

export function endingOf(line: string): string {
  return line.endsWith('\r\n') ? '\r\n' : line.endsWith('\n') ? '\n' : '';
}

/** The ending for lines added to `text`: that of its first line. */
export function newlineOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

/** `text`, ready for another line to follow. */
export function terminated(text: string, newline = newlineOf(text)): string {
  return text === '' || text.endsWith('\n') ? text : text + newline;
}

export function textDiff(before: string, after: string, labels?: string[]): string {
  const lines = unifiedDiff(linesOf(before), linesOf(after), labels);
  // What a secret replaces is most likely the secret before it, which this process never knew.
  const addsSecret = lines.some((line) => line.startsWith('+') && knownSecrets.maskText(line) !== line);
  const hidden = (line: string, index: number): string => (index > 0 && line.startsWith('-') ? `-${MASK}\n` : line);
  return readable((addsSecret ? lines.map(hidden) : lines).join(''));
}
