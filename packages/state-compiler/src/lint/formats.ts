import path from 'node:path';
import { formatDiagnostic, positionOf, printable, VERSION } from '@salt-ts/core/internal';
import type { Finding } from './findings.js';
import { RULES } from './rules.js';

/** A fault in plain data. Lines and columns count from 1. */
export interface PlainDiagnostic {
  /** Stable, such as `missing-requisite`. */
  code: string;
  severity: 'error' | 'warning';
  /** With the suggestion, when there is one. */
  message: string;
  /** Relative to the working folder. */
  file: string;
  line: number;
  column: number;
}

export function plainDiagnostic({ code, severity, message, help, span }: Finding): PlainDiagnostic {
  const file = span.source.file.split(path.sep).join('/');
  return { code, severity, message: help ? `${message} (${help})` : message, file, ...positionOf(span) };
}

type Format = (findings: readonly Finding[]) => string;

const fromPlain =
  (format: (all: PlainDiagnostic[]) => string): Format =>
  (findings) =>
    format(findings.map(plainDiagnostic));

export const FORMATS = {
  text,
  json: fromPlain((all) => `${JSON.stringify(all, undefined, 2)}\n`),
  sarif: fromPlain(sarif),
  github: fromPlain((all) => all.map(annotation).join('')),
  junit: fromPlain(junit),
} as const satisfies Record<string, Format>;

function text(findings: readonly Finding[]): string {
  const count = (severity: string): string => {
    const total = findings.filter((one) => one.severity === severity).length;
    return `${total} ${severity}${total === 1 ? '' : 's'}`;
  };
  const blocks = findings.map((one) => `${printable(formatDiagnostic(one))}\n\n`);
  return `${blocks.join('')}${count('error')}, ${count('warning')}\n`;
}

function sarif(all: PlainDiagnostic[]): string {
  const codes = [...new Set(all.map(({ code }) => code))].sort();
  const rules = codes.map((id) => ({ id, shortDescription: { text: RULES.get(id)?.[1] ?? id } }));
  const results = all.map(({ code, severity, message, file, line, column }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: severity,
    message: { text: message },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: file.split('/').map(encodeURIComponent).join('/') },
          region: { startLine: line, startColumn: column },
        },
      },
    ],
  }));
  const run = {
    tool: { driver: { name: 'salt-ts', version: VERSION, rules } },
    columnKind: 'unicodeCodePoints',
    results,
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return `${JSON.stringify(log, undefined, 2)}\n`;
}

/** A workflow command of GitHub Actions. */
function annotation({ code, severity, message, file, line, column }: PlainDiagnostic): string {
  const escaped = (value: string, special: RegExp): string => printable(value).replace(special, encodeURIComponent);
  const place = `file=${escaped(file, /[%\n:,]/g)},line=${line},col=${column}`;
  return `::${severity} ${place},title=${code}::${escaped(message, /[%\n]/g)}\n`;
}

/** An error is a failed case, and a warning a skipped one. Readers refuse a report with no case at all. */
function junit(all: PlainDiagnostic[]): string {
  const xml = (value: string): string =>
    printable(value)
      .replace(/[\ufffe\uffff]/g, '\ufffd')
      .replace(/[&<>"\n]/g, (char) => `&#${char.charCodeAt(0)};`);
  const cases = all.map(({ code, severity, message, file, line, column }) => {
    const place = xml(`${file}:${line}:${column}`);
    const body =
      severity === 'error'
        ? `<failure type="${code}" message="${xml(message)}">${place}: ${xml(message)}</failure>`
        : `<skipped message="${xml(message)}"/>`;
    return `<testcase classname="${xml(file)}" name="${code} at ${place}" file="${xml(file)}" line="${line}">${body}</testcase>`;
  });
  const failures = all.filter(({ severity }) => severity === 'error').length;
  const skipped = all.length - failures;
  if (cases.length === 0) cases.push('<testcase classname="salt-ts" name="lint"/>');
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite name="salt-ts lint" tests="${cases.length}" failures="${failures}" errors="0" skipped="${skipped}">`,
    ...cases.map((one) => `    ${one}`),
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}
