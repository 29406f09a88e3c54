import fs from 'node:fs';
import { loggerFrom } from '@salt-ts/core/internal';
import { expect, onTestFinished, test, vi } from 'vitest';
import { sandbox } from '../../../test/support/sandbox.js';
import { runDaemon } from '../src/daemon.js';
import { loadConfig } from '../src/load-config.js';

test('a daemon whose service never stops ends all the same, and frees its pid file', async () => {
  const box = sandbox();
  box.configure('minion', 'web1', { id: 'web1', master: '127.0.0.1' });
  const config = await loadConfig('minion', { configDir: box.path('web1/etc') });
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const start = async () => ({ stop: () => new Promise<void>(() => {}), failed: Promise.reject(new Error('over')) });
  const ended = runDaemon(
    config,
    loggerFrom(() => {}),
    start,
  ).catch(String);
  expect(fs.existsSync(config.text('pidfile'))).toBe(true);
  await vi.advanceTimersByTimeAsync(30_000);
  expect(await ended).toContain('had not stopped after 30 s');
  expect(fs.existsSync(config.text('pidfile'))).toBe(false);
});
