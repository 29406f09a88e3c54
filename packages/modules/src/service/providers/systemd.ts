import { existsSync, lstatSync, readlinkSync } from 'node:fs';
import { SaltError } from '@salt-ts/core/internal';
import { flagsIf, operand } from '../../host/operands.js';
import { mustRun, runProgram } from '../../host/run.js';
import { splitRows } from '../../host/system-files.js';
import type { ServiceManager, ServiceOptions } from '../manager.js';
import { listScripts } from './scripts.js';

const UNIT_TYPE = /\.(service|socket|device|mount|automount|swap|target|path|timer|slice|scope)$/;
const UNIT_FOLDERS = ['/etc/systemd/system', '/run/systemd/system', '/usr/lib/systemd/system', '/lib/systemd/system'];
/** The states for which `systemctl is-active` succeeds. */
const ACTIVE = ['active', 'reloading', 'refreshing'];

function unitName(name: string): string {
  return UNIT_TYPE.test(operand('service', name)) || name.startsWith('/') ? name : `${name}.service`;
}

function shortName(unit: string): string {
  return unit.replace(/\.service$/, '');
}

function parseProperties(text: string): Map<string, string> {
  return new Map(Array.from(text.matchAll(/^(\w+)=(.*)$/gm), ([, key = '', value = '']) => [key, value]));
}

export async function readProperties(name: string): Promise<Map<string, string>> {
  return parseProperties(await mustRun(['systemctl', 'show', '--', unitName(name)]));
}

interface Unit {
  /** Its own name, where `name` is an alias. */
  readonly id: string;
  readonly exists: boolean;
  readonly running: boolean;
  /** Its file is new or has changed since systemd read it. */
  readonly stale: boolean;
}

async function readUnit(name: string): Promise<Unit> {
  const unit = unitName(name);
  // A template has no state of its own, and systemd refuses to show one.
  const query = ['systemctl', 'show', '--property=Id,LoadState,ActiveState,NeedDaemonReload', '--', unit];
  const properties = parseProperties(unit.includes('@.') ? '' : await mustRun(query));
  const loaded = (properties.get('LoadState') ?? 'not-found') !== 'not-found';
  const paths = [...UNIT_FOLDERS.map((folder) => `${folder}/${unit}`), `/etc/init.d/${shortName(unit)}`];
  const unread = !loaded && !unit.includes('/') && paths.some((path) => existsSync(path));
  return {
    id: unit.includes('*') ? unit : (properties.get('Id') ?? unit),
    exists: loaded || unread,
    running: ACTIVE.includes(properties.get('ActiveState') ?? ''),
    stale: unread || properties.get('NeedDaemonReload') === 'yes',
  };
}

async function systemctl(verb: string, unit: string, flags: readonly string[] = []): Promise<void> {
  const { code, stderr } = await runProgram(['systemctl', '--no-ask-password', ...flags, verb, '--', unit]);
  if (code !== 0)
    throw new SaltError('program-failed', stderr.trim() || `systemctl ${verb} ${unit} exited with ${code}`);
}

export async function reloadUnits(): Promise<void> {
  await mustRun(['systemctl', '--no-ask-password', 'daemon-reload']);
}

export function isMasked(name: string, runtime: boolean): boolean {
  const path = `${runtime ? '/run' : '/etc'}/systemd/system/${unitName(name)}`;
  return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() === true && readlinkSync(path) === '/dev/null';
}

export function setMasked(name: string, masked: boolean, runtime: boolean): Promise<void> {
  return systemctl(masked ? 'mask' : 'unmask', unitName(name), flagsIf(runtime, '--runtime'));
}

/** Makes a unit ready to be acted on, and gives its own name. */
async function prepare(name: string, options: ServiceOptions): Promise<string> {
  if (options.unmask && isMasked(name, false)) await setMasked(name, false, false);
  if (options.unmask_runtime && isMasked(name, true)) await setMasked(name, false, true);
  const { id, stale } = await readUnit(name);
  if (stale) await reloadUnits();
  return id;
}

/** The unit files, or those in one state. */
export async function listUnitFiles(state?: string): Promise<string[]> {
  const rows = splitRows(await mustRun(['systemctl', 'list-unit-files', '--full', '--no-legend', '--no-pager']));
  return rows
    .filter((row) => state === undefined || row[1] === state)
    .map(([unit = '']) => shortName(unit))
    .sort();
}

/** `is-enabled` asks the SysV tools about a service that has only an init script. */
async function isEnabled(name: string): Promise<boolean> {
  const { code, stdout } = await runProgram(['systemctl', 'is-enabled', '--', unitName(name)]);
  if (stdout.trim() !== 'alias') return code === 0;
  return (await runProgram(['systemctl', 'is-enabled', '--', (await readUnit(name)).id])).code === 0;
}

const systemd: ServiceManager = {
  status: readUnit,
  isEnabled,
  async act(action, name, options) {
    const unit = await prepare(name, action === 'stop' ? {} : options);
    // The minion cannot wait for its own stop.
    await systemctl(action, unit, flagsIf(options.no_block ?? unit === 'salt-minion.service', '--no-block'));
  },
  setEnabled: async (name, enabled, options) =>
    systemctl(enabled ? 'enable' : 'disable', await prepare(name, enabled ? options : {})),
  async list(which) {
    if (which === 'running') {
      const rows = splitRows(
        await mustRun(['systemctl', 'list-units', '--state=running', '--full', '--plain', '--no-legend', '--no-pager']),
      );
      // A scope is a group of processes, which cannot be started.
      return rows.flatMap(([unit = '']) => (unit.endsWith('.scope') ? [] : shortName(unit))).sort();
    }
    if (which === 'all') return [...new Set([...(await listUnitFiles()), ...listScripts()])].sort();
    const names = await listUnitFiles(which);
    const generated = await listUnitFiles('generated');
    for (const script of listScripts().filter((name) => generated.includes(name))) {
      if ((await isEnabled(script)) === (which === 'enabled')) names.push(script);
    }
    return names.sort();
  },
};
export default systemd;
