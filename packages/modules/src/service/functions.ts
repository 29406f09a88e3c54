import { type Context, implementFunctions, serviceFunctionSpecs } from '@salt-ts/catalog/internal';
import { type Dict, hasWildcard, matchGlob, type Value } from '@salt-ts/core/internal';
import { type Action, openServices, requireSystemd, type ServiceOptions } from './manager.js';

type Named = ServiceOptions & { readonly name: string };

function action(verb: Action) {
  return async (context: Context, args: Named): Promise<boolean> => {
    await (await openServices(context)).act(verb, args.name, args);
    return true;
  };
}

function enabling(enabled: boolean) {
  return async (context: Context, args: Named): Promise<boolean> => {
    await (await openServices(context)).setEnabled(args.name, enabled, args);
    return true;
  };
}

function masking(masked: boolean) {
  return async (context: Context, { name, runtime }: { name: string; runtime: boolean }): Promise<boolean> => {
    const systemd = await requireSystemd(context);
    if (systemd.isMasked(name, runtime) !== masked) await systemd.setMasked(name, masked, runtime);
    return true;
  };
}

/** systemd writes a command as `{ path=… ; argv[]=… }`, and some lists as words. */
function propertyValue(key: string, text: string): Value {
  if (['Before', 'After', 'Wants'].includes(key)) return text.split(' ').filter(Boolean);
  if (!text.startsWith('{ ')) return text;
  return new Map(
    Array.from(text.matchAll(/[{;] ([\w[\]]+)=(.*?)(?= [;}])/g), ([, name = '', value = '']) => [name, value]),
  );
}

export default implementFunctions(serviceFunctionSpecs, {
  start: action('start'),
  stop: action('stop'),
  restart: action('restart'),
  reload: action('reload'),
  force_reload: action('force-reload'),
  async status(context, args) {
    const services = await openServices(context);
    if (!hasWildcard(args.name)) return (await services.status(args.name, args)).running;
    const statuses: Dict = new Map();
    for (const name of await services.list('all')) {
      if (matchGlob(args.name, name) && !name.startsWith('-'))
        statuses.set(name, (await services.status(name, {})).running);
    }
    return statuses;
  },
  enable: enabling(true),
  disable: enabling(false),
  enabled: async (context, args) => (await openServices(context)).isEnabled(args.name, args),
  disabled: async (context, { name }) => !(await (await openServices(context)).isEnabled(name, {})),
  available: async (context, { name }) => (await (await openServices(context)).status(name, {})).exists,
  missing: async (context, { name }) => !(await (await openServices(context)).status(name, {})).exists,
  get_all: async (context) => (await openServices(context)).list('all'),
  get_enabled: async (context) => (await openServices(context)).list('enabled'),
  get_disabled: async (context) => (await openServices(context)).list('disabled'),
  get_running: async (context) => (await openServices(context)).list('running'),
  get_static: async (context) => (await requireSystemd(context)).listUnitFiles('static'),
  mask: masking(true),
  unmask: masking(false),
  masked: async (context, { name, runtime }) => (await requireSystemd(context)).isMasked(name, runtime),
  async show(context, { name }) {
    const properties = await (await requireSystemd(context)).readProperties(name);
    return new Map(Array.from(properties, ([key, text]) => [key, propertyValue(key, text)]));
  },
  systemctl_reload: async (context) => (await requireSystemd(context)).reloadUnits().then(() => true),
});
