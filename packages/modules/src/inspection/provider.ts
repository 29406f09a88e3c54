import { type Context, implementFunctions, testHostSpecs } from '@salt-ts/catalog/internal';
import { errorCode } from '@salt-ts/core/internal';
import { chooseProvider } from '../pkg/select.js';
import { chooseInit } from '../service/manager.js';

export default implementFunctions(testHostSpecs, {
  async provider(context, { module }) {
    try {
      if (module === 'pkg') return (await chooseProvider(context)).name;
      if (module === 'service') return await serviceProvider(context);
      return context.functions.modules().includes(module) ? module : '';
    } catch (error) {
      if (errorCode(error) === 'no-provider') return '';
      throw error;
    }
  },
});

async function serviceProvider(context: Context): Promise<string> {
  const init = await chooseInit(context);
  if (init !== 'sysvinit') return init === 'systemd' ? 'systemd_service' : 'gentoo_service';
  const family = (await context.grains()).get('os_family');
  return family === 'Debian' ? 'debian_service' : family === 'RedHat' ? 'rh_service' : 'linux_service';
}
