// Figures as the lines of a Markdown table.
export const figure = (number, unit) => `${Number(number.toPrecision(3))} ${unit}`;

/** Rounded down, so that it never claims more than was measured. */
export const ratio = (theirs, ours) => `${(Math.floor((10 * theirs) / ours) / 10).toFixed(1)}x`;

export const line = (cells) => `| ${cells.join(' | ')} |`;

export const heading = (labels) => [line(['Work', ...labels]), line(['---', ...labels.map(() => '---')])];

/** `ours` is the index of salt-ts's figure, or -1. */
export function rowLine({ label, unit, figures }, ours) {
  const gain = (number, at) => (ours === -1 || at === ours ? '' : ` (${ratio(number, figures[ours])})`);
  return line([label, ...figures.map((number, at) => figure(number, unit) + gain(number, at))]);
}
