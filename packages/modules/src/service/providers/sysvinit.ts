import { findProgram, mustRun } from '../../host/run.js';
import { systemFiles } from '../../host/system-files.js';
import type { ServiceManager } from '../manager.js';
import { filterScripts, runScript, scriptName, scriptStatus } from './scripts.js';

/** Start-up, and the multi-user runlevels. */
const BOOT_LEVELS = ['S', '2', '3', '4', '5'];

/** `service` gives a script a clean environment. */
function command(name: string, action: string): string[] {
  return findProgram('service') ? ['service', scriptName(name), action] : [`/etc/init.d/${scriptName(name)}`, action];
}

const sysvinit: ServiceManager = {
  status: (name, options) => scriptStatus(name, command(name, 'status'), options),
  isEnabled: async (name) =>
    BOOT_LEVELS.flatMap((level) => systemFiles.list(`/etc/rc${level}.d`)).some(
      (link) => /^S\d\d/.test(link) && link.slice(3) === name,
    ),
  act: (action, name) => runScript(command(name, action)),
  async setEnabled(name, enabled) {
    if (findProgram('update-rc.d')) {
      // `enable` only renames links, so they must exist. `defaults` leaves existing ones alone.
      if (enabled) await mustRun(['update-rc.d', scriptName(name), 'defaults']);
      await mustRun(['update-rc.d', scriptName(name), enabled ? 'enable' : 'disable']);
    } else {
      if (enabled) await mustRun(['chkconfig', '--add', scriptName(name)]);
      await mustRun(['chkconfig', scriptName(name), enabled ? 'on' : 'off']);
    }
  },
  list: (which) => filterScripts(sysvinit, which),
};
export default sysvinit;
