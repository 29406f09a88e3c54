import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { decodeSource } from '@salt-ts/core/internal';
import type { Config } from './config.js';

/** The id of a minion whose config sets none: the one it used before, or else the host's full name. */
export function guessMinionId(config: Config): string {
  const caching = config.flag('minion_id_caching');
  const file = join(config.text('config_dir'), 'minion_id');
  const kept = caching && existsSync(file) ? decodeSource(file, readFileSync(file)).text.split('\n')[0]?.trim() : '';
  if (kept && kept !== 'localhost') return kept;

  const name = config.flag('minion_id_lowercase') ? fullHostName().toLowerCase() : fullHostName();
  const id = withoutDomain(name, config);
  try {
    if (caching) writeFileSync(file, id);
  } catch {
    // An unprivileged salt-call cannot write there, and will guess the same again.
  }
  return id;
}

function fullHostName(): string {
  const full = spawnSync('hostname', ['-f'], { encoding: 'utf8', timeout: 5000 }).stdout?.trim();
  return full && !full.startsWith('localhost') ? full : hostname();
}

function withoutDomain(name: string, config: Config): string {
  const domain = config.opts.get('minion_id_remove_domain');
  if (domain === true) return name.split('.')[0] ?? name;
  const matches = typeof domain === 'string' && name.toLowerCase().endsWith(`.${domain.toLowerCase()}`);
  return matches ? name.slice(0, -domain.length - 1) : name;
}
