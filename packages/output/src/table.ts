import { type Dict, str, truthy, type Value } from '@salt-ts/core/internal';
import { type Paint, painterFor } from './colors.js';
import { byKey, harmless, label } from './text.js';

/** Draws every list in the data as a table, under the keys that lead to it. The `out.table.*` options adjust it. */
export async function table(data: Value, opts: Dict): Promise<string> {
  const paint = await painterFor(opts);
  const [rowsKey, labelsKey, indent, title] = ['rows_key', 'labels_key', 'nested_indent', 'title'].map((name) =>
    setting(opts, name),
  );

  function show(value: Value, depth: number, labels?: Value): string[] {
    if (Array.isArray(value)) return drawTable(value, labels, depth + 4, opts, paint);
    if (!(value instanceof Map)) return [];
    const ownLabels = labelsKey === undefined ? undefined : value.get(labelsKey);
    const inside = (member: Value): string[] => show(member, Array.isArray(member) ? depth : depth + 4, ownLabels);
    if (rowsKey === undefined) {
      const margin = ' '.repeat(depth);
      const rule = margin + paint('DARK_GRAY', '----------');
      return byKey(value).flatMap(([key, member]) => [
        `${margin}${paint('DARK_GRAY', label(key))}:`,
        rule,
        ...inside(member),
      ]);
    }
    const rows = value.get(rowsKey);
    if (rows !== undefined) return inside(rows);
    return byKey(value).flatMap(([, member]) => (member instanceof Map ? show(member, depth) : []));
  }

  const heading = title === undefined ? [] : [paint('WHITE', label(title)), ''];
  return [...heading, ...show(data, typeof indent === 'number' ? indent : 0)].join('\n');
}

function setting(opts: Dict, name: string): Exclude<Value, null> | undefined {
  return opts.get(`out.table.${name}`) ?? undefined;
}

function titleCase(key: Value): string {
  return str(key)
    .replaceAll('_', ' ')
    .replace(/(\p{L})(\p{L}*)/gu, (_word, first: string, rest: string) => first.toUpperCase() + rest.toLowerCase());
}

/** Dicts share their columns by key, so that one which lacks a key leaves a gap. */
function toGrid(rows: Value[], labels: Value | undefined): { header: Value[]; body: Value[][] } {
  const keys = byKey(new Map(rows.flatMap((row) => (row instanceof Map ? [...row] : [])))).map(([key]) => key);
  const body = rows.map((row) => {
    if (row instanceof Map) return keys.map((key) => (row.has(key) ? (row.get(key) ?? null) : ''));
    return Array.isArray(row) ? row : [row];
  });
  const given = labels instanceof Map ? byKey(labels).map(([, text]) => text) : labels;
  return { header: Array.isArray(given) && given.length > 0 ? given : keys.map(titleCase), body };
}

function wrapCell(text: string, width: number): string[] {
  return text.split('\n').flatMap((line) => {
    const [first = '', ...words] = line.split(' ');
    const lines = [first];
    for (const word of words) {
      const current = lines.pop() ?? '';
      lines.push(...(current.length + word.length >= width ? [current, word] : [`${current} ${word}`]));
    }
    return lines;
  });
}

function justify(text: string, width: number, how: string): string {
  const room = width - Array.from(text).length;
  // Python's `center` puts an odd space on the left only when the width is odd.
  const left = how === 'left' ? 0 : how === 'right' ? room : (room >> 1) + (room & width & 1);
  return ' '.repeat(left) + text + ' '.repeat(room - left);
}

function drawTable(rows: Value[], labels: Value | undefined, indent: number, opts: Dict, paint: Paint): string[] {
  if (rows.length === 0) return [];
  const text = (name: string, fallback: string): string => str(setting(opts, name) ?? fallback);
  const [prefix, delimiter, suffix] = [text('prefix', '| '), text('delim', ' | '), text('suffix', ' |')];
  const [how, cellWidth] = [text('justify', 'center').toLowerCase(), Number(text('width', '50'))];
  const { header, body } = toGrid(rows, labels);
  const grid = (header.length > 0 ? [header, ...body] : body).map((row) =>
    row.map((cell) => wrapCell(harmless(str(cell), opts), cellWidth)),
  );
  const widths: number[] = [];
  for (const row of grid) {
    for (const [column, cell] of row.entries()) {
      widths[column] = cell.reduce((most, line) => Math.max(most, Array.from(line).length), widths[column] ?? 0);
    }
  }
  const draw = (cells: (string | undefined)[]): string =>
    prefix + widths.map((width, column) => justify(cells[column] ?? '', width, how)).join(delimiter) + suffix;
  const margin = ' '.repeat(indent);
  const rule = margin + paint('LIGHT_GRAY', text('row_delimiter', '-').repeat(draw([]).length));
  const separates = truthy(setting(opts, 'separate_rows') ?? true);
  const hasHeader = header.length > 0 && truthy(setting(opts, 'has_header') ?? true);
  const lines = separates ? [rule] : [];
  for (const [index, row] of grid.entries()) {
    for (let line = 0; row.some((cell) => line < cell.length); line++) {
      lines.push(margin + paint('WHITE', draw(row.map((cell) => cell[line]))));
    }
    if (separates || (hasHeader && index === 0)) lines.push(rule);
  }
  return lines;
}
