import { operand } from '../../host/operands.js';
import { mustRun } from '../../host/run.js';
import { systemFiles } from '../../host/system-files.js';
import type { ServiceManager } from '../manager.js';
import { filterScripts, runScript, scriptName, scriptStatus } from './scripts.js';

function runlevelsOf(name: string): string[] {
  return systemFiles
    .list('/etc/runlevels')
    .filter((level) => systemFiles.list(`/etc/runlevels/${level}`).includes(name));
}

const openrc: ServiceManager = {
  status: (name, options) => scriptStatus(name, ['rc-service', name, 'status'], options),
  async isEnabled(name, { runlevels }) {
    const current = runlevelsOf(name);
    return runlevels?.every((level) => current.includes(level)) ?? current.length > 0;
  },
  // OpenRC has no force-reload.
  act: (action, name) => runScript(['rc-service', scriptName(name), action === 'force-reload' ? 'restart' : action]),
  async setEnabled(name, enabled, { runlevels }) {
    const current = runlevelsOf(name);
    const levels = (runlevels ?? (enabled ? ['default'] : current)).filter(
      (level) => current.includes(level) !== enabled,
    );
    if (levels.length > 0)
      await mustRun([
        'rc-update',
        enabled ? 'add' : 'delete',
        scriptName(name),
        ...levels.map((level) => operand('runlevel', level)),
      ]);
  },
  list: (which) => filterScripts(openrc, which),
};
export default openrc;
