import { existsSync, rmSync } from 'node:fs';
import { definePlugin } from '@salt-ts/plugins';

export default definePlugin({
  grains: {
    shop: ({ id }) => ({ till: `till-of-${id as string}` }),
  },
  renderers: {
    // For files of "key = value" lines: #!jinja|keyvalue
    keyvalue: (text) => Object.fromEntries([...(text as string).matchAll(/^(\w+) = (.*)$/gm)].map((line) => [line[1], line[2]])),
  },
  outputters: {
    count: (returns) => `${Object.keys(returns as object).length} answered`,
  },
  runners: {
    'shop.greet': { doc: 'Greet the caller.', params: { word: { default: 'hello' } }, run: ({ word }, { user }) => `${word as string}, ${user}` },
  },
  beacons: {
    doorbell: ({ path }) => ({
      poll() {
        if (!existsSync(path as string)) return [];
        rmSync(path as string);
        return [{ tag: 'rang' }];
      },
    }),
  },
});
