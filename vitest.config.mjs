import { defineConfig } from 'vitest/config';

const conditions = ['salt-ts-source', 'node', 'default'];
// The examples import a library by name, as its users do.
const alias = [
  { find: /^@salt-ts\/state-compiler$/, replacement: `${import.meta.dirname}/packages/state-compiler/src/index.ts` },
];

export default defineConfig({
  resolve: { conditions, alias },
  ssr: { resolve: { conditions } },
  test: {
    include: ['{packages,apps}/*/test/**/*.test.ts', 'test/**/*.test.ts', 'examples/**/*.test.ts'],
    // System tests change a host, so they run only in the test bed: `pnpm test:system`.
    // Install tests need the registry: `pnpm test:install`.
    // Fault tests need namespaces: `pnpm test:faults`.
    exclude: ['**/node_modules/**', 'test/system/**', 'test/install/**', 'test/faults/**'],
    // Longer than `eventually` waits, so that a failure shows its check, and not just a timeout.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
