import { test } from 'vitest';
import { program } from './support/server-commands.mjs';
import { expectScenarios, type Scenario } from './support/states.js';

const APP = 'mkdir -p app/bin; echo x > app/bin/x; ln -s bin app/l';

test('archive.extracted', () => {
  const extracted = (
    why: string,
    setup: string,
    args: object,
    changes: Scenario['changes'],
    after: Scenario['after'],
  ): Scenario => ({
    why,
    setup: `${APP}; tar czf a.tgz --sort=name app; ${setup}`,
    state: ['archive.extracted', { source: '@/a.tgz', ...args }],
    changes,
    after,
  });
  const unpacked = { 'f/app/bin/x': 'x\n', 'f/app/l': '-> bin' };
  const files = ['app', 'app/bin', 'app/bin/x', 'app/l'];
  const compressors = ['bzip2', 'xz', 'zstd'].filter(program);
  return expectScenarios([
    extracted('gzip', '', {}, { directories_created: ['@/f/'], extracted_files: files }, unpacked),
    ...compressors.map((name) =>
      extracted(name, `tar c app | ${name} > a`, { source: '@/a', archive_format: 'tar' }, undefined, unpacked),
    ),
    extracted('stripped', '', { options: '--strip-components=1', enforce_toplevel: false }, undefined, {
      'f/bin/x': 'x\n',
    }),
    extracted('flat', '', { options: '--strip-components=1' }, 'enforce_toplevel', { f: null }),
    extracted('if_missing', '', { if_missing: '@/app' }, {}, { f: null }),
    extracted('wrong checksum', '', { source_hash: '0'.repeat(64) }, 'checksum', { f: null }),
    extracted(
      'clean',
      'mkdir -p f/app; touch f/app/z f/y',
      { clean: true },
      { removed: ['@/f/app/'], extracted_files: files },
      { 'f/app/z': null, 'f/y': '' },
    ),
    extracted('a misfit', 'mkdir f; touch f/app', {}, 'force', { 'f/app': '' }),
    extracted('forced over a link', 'mkdir -p f t/bin/x; ln -s ../t f/app', { force: true }, undefined, {
      ...unpacked,
      't/bin/x': '/',
    }),
    extracted('damaged', 'mkdir f; touch f/y; truncate -s -9 a.tgz', { clean_parent: true }, 'damaged', { 'f/y': '' }),
  ]);
});
