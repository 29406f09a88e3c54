// Runs a few commands against a real fleet, and draws what they print as docs/images/run.svg.
// Usage: node bench/picture.mjs
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { CONTENDERS } from './contenders.mjs';
import { Site } from './site.mjs';

const PROJECT = path.join(import.meta.dirname, '..');
const MINIONS = ['web1', 'web2'];
const COMMANDS = [
  ['*', 'test.ping'],
  ['web1', 'state.apply', 'motd'],
];
const CELL = { width: 7.9, height: 18, margin: 18 };
const INK = '#d1d7e0';
/** For the terminal's colours 30 to 37. */
const PALETTE = ['#656c76', '#ff7b72', '#56d364', '#e3b341', '#79c0ff', '#d2a8ff', '#56d4dd', INK];
const ESCAPE = '\u001b';

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');

/** Lines of [text, colour] pieces. A colour lasts until the next code, across lines too. */
function coloredLines(output) {
  let color = INK;
  return output.split('\n').map((line) =>
    line.split(`${ESCAPE}[`).map((piece, index) => {
      if (index === 0) return [piece, color];
      const end = piece.indexOf('m');
      for (const code of piece.slice(0, end).split(';').map(Number))
        color = code === 0 ? INK : (PALETTE[code - 30] ?? color);
      return [piece.slice(end + 1), color];
    }),
  );
}

function draw(output) {
  const lines = coloredLines(output);
  const columns = Math.max(...lines.map((pieces) => pieces.map(([text]) => text).join('').length));
  const width = Math.ceil(columns * CELL.width) + 2 * CELL.margin;
  const height = lines.length * CELL.height + 2 * CELL.margin;
  const texts = lines.map((pieces, index) => {
    const spans = pieces
      .filter(([text]) => text)
      .map(([text, color]) => `<tspan fill="${color}">${escaped(text)}</tspan>`);
    return `<text x="${CELL.margin}" y="${CELL.margin + 13 + index * CELL.height}" xml:space="preserve">${spans.join('')}</text>`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" font-family="ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="13">`,
    '<title>A ping and a state run on a fleet of two minions</title>',
    '<rect width="100%" height="100%" rx="8" fill="#151b23"/>',
    ...texts,
    '</svg>\n',
  ].join('\n');
}

const site = new Site(CONTENDERS.ours().bin);
try {
  fs.cpSync(path.join(PROJECT, 'examples/demo'), site.root, { recursive: true });
  await site.startFleet(MINIONS, { grains: { role: 'web' } });
  const shown = COMMANDS.map((args) => {
    const { status, stdout, stderr } = site.run('salt', 'master', [...args, '--force-color']);
    assert.equal(status, 0, stderr + stdout);
    return `${ESCAPE}[34m$${ESCAPE}[0m salt ${args.join(' ').replace('*', "'*'")}\n${stdout}`;
  });
  fs.mkdirSync(path.join(PROJECT, 'docs/images'), { recursive: true });
  fs.writeFileSync(path.join(PROJECT, 'docs/images/run.svg'), draw(shown.join('\n').trimEnd()));
} finally {
  site.close();
}
