import type { PluginFunction } from '@salt-ts/plugins';

export const label: PluginFunction = {
  doc: 'Name a thing and its town.',
  params: { thing: { doc: 'What to label.' }, upper: { default: false } },
  async run({ thing, upper }, { call }) {
    const text = `${thing as string}@${(await call('pillar.get', ['town', 'nowhere'])) as string}`;
    return upper ? text.toUpperCase() : text;
  },
};
