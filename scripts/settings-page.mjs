// The rows of the settings reference: each default, with a line about it or the pages that explain it.
import fs from 'node:fs';
import path from 'node:path';
import { MASTER_DEFAULTS } from '../packages/config/dist/master-defaults.js';
import { MINION_DEFAULTS } from '../packages/config/dist/minion-defaults.js';
import { sharedDefaults } from '../packages/config/dist/shared-defaults.js';
import { root } from './workspace.mjs';

const meanings = JSON.parse(fs.readFileSync(path.join(import.meta.dirname, 'settings.json'), 'utf8'));
const pages = fs
  .readdirSync(path.join(root, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .sort();
const texts = new Map(pages.map((name) => [name, fs.readFileSync(path.join(root, 'docs', name), 'utf8')]));

function meaningOf(key) {
  if (Object.hasOwn(meanings, key)) return meanings[key];
  const mention = new RegExp(`(\`|^ *)${key}\\b`, 'm');
  const links = pages
    .filter((name) => mention.test(texts.get(name)))
    .map((name) => `[${name.slice(0, -3)}](../${name})`);
  if (links.length === 0) throw new Error(`the setting ${key} is on no page of docs/, nor in scripts/settings.json`);
  return `See ${links.join(', ')}`;
}

export const SETTINGS = Object.entries({
  'Master and minion': sharedDefaults('<role>'),
  Master: MASTER_DEFAULTS,
  Minion: MINION_DEFAULTS,
}).map(([title, defaults]) => ({
  title,
  rows: Object.entries(defaults)
    .filter(([key]) => !key.startsWith('__'))
    .map(([key, value]) => [`\`${key}\``, `\`${JSON.stringify(value)}\``, meaningOf(key)]),
}));
