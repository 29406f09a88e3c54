import { dict } from '@salt-ts/core/internal';
import { expect, test } from 'vitest';
import { ignoreRules } from '../src/docker/build-context.js';
import { containerSettings } from '../src/docker/container-options.js';
import { containerDrift } from '../src/docker/drift.js';

test.each([
  ['*.md', 'docs/a.md', false],
  ['**/*.md', 'a.md', true],
  ['/build/', 'build/x/y', true],
  ['*\n!src', 'src/a', false],
])('.dockerignore %j on %s', (rules, path, ignored) => {
  expect(ignoreRules(rules)(path)).toBe(ignored);
});

test.each([
  [{ links: ['db:store', 'cache'] }, { Links: ['/db:/web/store', '/cache:/web/cache'] }],
  [{ cap_add: 'net_admin' }, { CapAdd: ['CAP_NET_ADMIN'] }],
  [{ restart_policy: false }, { RestartPolicy: { Name: '', MaximumRetryCount: 0 } }],
  [{ log_driver: 'local' }, { LogConfig: { Type: 'local', Config: { 'max-size': '1m' } } }],
  [{ mem_swappiness: 50 }, { MemorySwappiness: null }],
])("the engine's spelling of %j is no difference", (options, HostConfig) => {
  expect(containerDrift(containerSettings({ options: dict(options) }), { Config: {}, HostConfig }, {})).toEqual({});
});
