import { expect, test } from 'vitest';
import { builtInSpecs } from '../src/internal.js';

test('every spec is documented, and listed under its own name', async () => {
  for (const registry of Object.values(builtInSpecs())) {
    for (const name of await registry.names()) {
      const spec = await registry.find(name);
      expect(spec?.name).toBe(name);
      expect([spec, ...Object.values(spec?.params ?? {})].filter((part) => !part?.doc)).toEqual([]);
    }
  }
});
