// The results as an SVG: for each row a bar for each contender, scaled to the row's longest.
import { figure, ratio } from './table.mjs';

const COLORS = ['#8c959f', '#c4cbd3', '#0969da'];
const SIZE = { width: 860, margin: 20, labels: 340, longest: 360, bar: 13, gap: 16, legend: 48 };

const escaped = (words) => words.replaceAll('`', '').replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const text = (x, y, words, style = '') => `<text x="${x}" y="${y}"${style}>${escaped(words)}</text>`;
const box = (x, y, width, color) =>
  `<rect x="${x}" y="${y}" width="${width.toFixed(1)}" height="${SIZE.bar - 2}" rx="2" fill="${color}"/>`;

function barsOf({ label, unit, figures }, top) {
  const bars = figures.flatMap((number, index) => {
    const y = top + index * SIZE.bar;
    const width = Math.max(2, (SIZE.longest * number) / Math.max(...figures));
    const isOurs = index === figures.length - 1;
    const gain = isOurs ? `, ${ratio(figures[0], number)} ${unit === 's' ? 'faster' : 'less'}` : '';
    const style = isOurs ? ` font-size="11" font-weight="600" fill="${COLORS[index]}"` : ' font-size="11"';
    return [
      box(SIZE.labels, y, width, COLORS[index]),
      text(Math.round(SIZE.labels + width + 6), y + 10, figure(number, unit) + gain, style),
    ];
  });
  return [text(SIZE.margin, top + 24, label), ...bars];
}

/** `contenders` are labels, with salt-ts last. */
export function chart(contenders, rows) {
  const rowHeight = contenders.length * SIZE.bar + SIZE.gap;
  const height = SIZE.legend + rows.length * rowHeight;
  const legend = contenders.flatMap((label, index) => {
    const x = SIZE.labels + index * 120;
    return [box(x, 17, 11, COLORS[index]), text(x + 17, 27, label)];
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${SIZE.width} ${height}" width="${SIZE.width}" role="img" font-family="system-ui, sans-serif" font-size="12" fill="#1f2328">`,
    `<title>Time and memory of ${escaped(contenders.join(', '))} for the same work</title>`,
    '<rect width="100%" height="100%" rx="8" fill="#fff"/>',
    text(SIZE.margin, 27, 'Shorter is better', ' font-weight="600"'),
    ...legend,
    ...rows.flatMap((row, index) => barsOf(row, SIZE.legend + index * rowHeight)),
    '</svg>\n',
  ].join('\n');
}
