import { readFile } from 'node:fs/promises';
import { decodeSource, type Dict, messageOf, printableLine, str, truthy } from '@salt-ts/core/internal';

/** Salt's names, which a `color_theme` file uses too. */
const CODES = {
  DARK_GRAY: '0;1;30',
  RED: '0;31',
  LIGHT_RED: '0;1;31',
  GREEN: '0;32',
  LIGHT_GREEN: '0;1;32',
  LIGHT_YELLOW: '0;1;33',
  BLUE: '0;34',
  LIGHT_BLUE: '0;1;34',
  MAGENTA: '0;35',
  LIGHT_MAGENTA: '0;1;35',
  CYAN: '0;36',
  LIGHT_GRAY: '0;37',
  WHITE: '0;1;37',
  ENDC: '0;0',
} as const;

export type Color = keyof typeof CODES;
export type Paint = (color: Color, text: string) => string;

/** Paints text if the option `color` is set, and leaves it alone if not. */
export async function painterFor(opts: Dict): Promise<Paint> {
  if (!truthy(opts.get('color'))) return (_color, text) => text;
  const themePath = opts.get('color_theme');
  const theme = typeof themePath === 'string' && themePath !== '' ? await readTheme(themePath) : undefined;
  const start = (color: Color): string => `\x1b[${str(theme?.get(color) ?? CODES[color])}m`;
  return (color, text) => start(color) + text + start('ENDC');
}

async function readTheme(path: string): Promise<Dict | undefined> {
  try {
    const { parseTheme } = await import('./serialized.js');
    return parseTheme(decodeSource(path, await readFile(path)));
  } catch (error) {
    process.stderr.write(`warning: the color_theme is not used: ${printableLine(messageOf(error))}\n`);
    return undefined;
  }
}
