import { groupNumber, type GroupTable, type PyMatch } from './match.js';
import { Scanner } from './scanner.js';

/** Reads a replacement such as `\1-\g<name>\n`, and gives the function that fills it in. */
export function compileTemplate(template: string, table: GroupTable): (match: PyMatch) => string {
  const scanner = new Scanner(template, 'replacement');
  const parts: (string | number)[] = [];
  while (!scanner.done) parts.push(scanner.take(/[^\\]+/y)?.[0] ?? readEscape(scanner, table));
  return (match) => parts.map((part) => (typeof part === 'string' ? part : (match.group(part) ?? ''))).join('');
}

/** Text, or the number of a group. */
function readEscape(scanner: Scanner, table: GroupTable): string | number {
  const start = scanner.at++;
  const code = scanner.takeSimpleEscape();
  if (code !== undefined) return String.fromCharCode(code);
  const [, name, digits] = scanner.take(/g<([^>]*)>|(\d\d?)/y) ?? [];
  const group = name ?? digits;
  if (group !== undefined) {
    const number = groupNumber(table, /^\d+$/.test(group) ? Number(group) : group);
    return number ?? scanner.fail(`the pattern has no group ${group}`, start);
  }
  const char = scanner.next();
  if (/[a-zA-Z]/.test(char)) scanner.fail(`\\${char} is not a valid escape`, start);
  return char === '\\' ? char : `\\${char}`;
}
