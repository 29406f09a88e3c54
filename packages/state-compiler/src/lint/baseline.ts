import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { formatError, messageOf, SaltError } from '@salt-ts/core/internal';
import { SettingsNode } from '../offline/settings-node.js';
import type { Finding } from './findings.js';
import { lineAt } from './notes.js';
import { createHash } from 'node:crypto';

interface Known {
  readonly file: string;
  readonly code: string;
  /** A digest of the line's text, since its number changes with every edit and the text may be a secret. */
  readonly line: string;
}

function knownAs({ code, span }: Finding, baseline: string): Known {
  const file = path.relative(path.dirname(baseline), span.source.file).split(path.sep).join('/');
  const text = code === 'unreachable-sls' || code === 'dotted-sls-name' ? '' : lineAt(span).trim();
  return { file, code, line: createHash('sha256').update(text).digest('hex').slice(0, 8) };
}

export function writeBaseline(file: string, findings: readonly Finding[]): void {
  const lines = findings.map((one) => `\n  ${JSON.stringify(knownAs(one, file))}`).sort();
  try {
    writeFileSync(file, `[${lines.join(',')}\n]\n`);
  } catch (error) {
    throw new SaltError('usage', `cannot write the baseline: ${messageOf(error)}`);
  }
}

/** The findings that the baseline does not hold. Each of its items excuses one. */
export function beyondBaseline(file: string, findings: readonly Finding[]): Finding[] {
  const counts = new Map<string, number>();
  for (const known of readBaseline(file)) counts.set(keyOf(known), (counts.get(keyOf(known)) ?? 0) + 1);
  return findings.filter((finding) => {
    const key = keyOf(knownAs(finding, file));
    const left = counts.get(key) ?? 0;
    counts.set(key, left - 1);
    return left <= 0;
  });
}

function keyOf({ file, code, line }: Known): string {
  return `${file}\0${code}\0${line}`;
}

function readBaseline(baseline: string): Known[] {
  try {
    return SettingsNode.read(baseline)
      .items()
      .map((item) => {
        const { file, code, line } = item.fields(['file', 'code', 'line']);
        if (!file || !code || !line) return item.refuse('needs "file", "code" and "line"');
        return { file: file.text(), code: code.text(), line: line.text() };
      });
  } catch (error) {
    throw new SaltError('usage', formatError(error), { help: 'make one with --write-baseline' });
  }
}
