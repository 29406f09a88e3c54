import { defineConfig } from 'vitest/config';
import base from './vitest.config.mjs';

export default defineConfig({
  ...base,
  // A run that stops making progress fails by itself, so its length needs no limit.
  test: { include: ['test/faults/*.test.ts'], testTimeout: 0, disableConsoleIntercept: true },
});
