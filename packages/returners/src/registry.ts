import { type ModuleTable, Registry } from '@salt-ts/catalog/internal';
import { type Dict, didYouMean, SaltError, toPlain } from '@salt-ts/core/internal';
import { plainObject, type Plugged, pluggedIn } from '@salt-ts/plugins/internal';
import { type Kind, type Returner, type Sender, textOf } from './returner.js';

const BUILT_IN: ModuleTable<Sender> = {
  carbon: () => import('./places/carbon.js'),
  mysql: () => import('./places/mysql.js'),
  pgjsonb: async () => ({ default: (await import('./places/postgres.js')).pgjsonb }),
  postgres: async () => ({ default: (await import('./places/postgres.js')).postgres }),
  rawfile_json: () => import('./places/rawfile-json.js'),
  redis: () => import('./places/redis.js'),
  syslog: () => import('./places/syslog.js'),
  webhook: () => import('./places/webhook.js'),
};

/** Undefined where a returner keeps no loads, which is no fault. */
export async function findSender(opts: Dict, name: string, kind: Kind): Promise<Sender | undefined> {
  const plugged = [...pluggedIn(opts, 'returners')].map(([key, parts]) => [key, async () => adapted(parts)] as const);
  const registry = new Registry([Object.fromEntries(plugged), BUILT_IN]);
  const names = registry.modules();
  if (!names.includes(name)) {
    const help = didYouMean(name, names) ?? `the returners are ${names.join(', ')}`;
    throw new SaltError('unknown-returner', `there is no returner "${name}"`, { help });
  }
  const sender = await registry.find(`${name}.${kind}`);
  if (sender || kind === 'loads') return sender;
  throw new SaltError('unknown-returner', `the returner "${name}" takes no ${kind}`);
}

function adapted(parts: Plugged<'returners'>): { default: Returner } {
  const returner: Returner = {};
  if (parts.result) {
    returner.results = {
      oneAtATime: true,
      async send(records, { settings }) {
        for (const record of records) await parts.result?.(plainObject(record), plainObject(settings.opts));
      },
    };
  }
  if (parts.events) {
    returner.events = {
      async send(records, { settings }) {
        const events = records.map((event) => ({
          tag: textOf(event, 'tag'),
          data: toPlain(event.get('data') ?? null),
        }));
        await parts.events?.(events, plainObject(settings.opts));
      },
    };
  }
  return { default: returner };
}
