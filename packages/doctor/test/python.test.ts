import { findProgram } from '@salt-ts/config/internal';
import { expect, test } from 'vitest';
import { ROOTS, site, tree } from './support.js';

const withoutPython = { 'etc/master.d/a.conf': 'python_executable: "@ROOT@/none"' };

test.each([
  ['import os, salt.utils.cloud', 'unsupported import salt.utils.cloud', 1],
  [
    'from salt.exceptions import (\n  CommandExecutionError,\n  NoSuchError as E,\n)',
    'unsupported import salt.exceptions.NoSuchError',
    3,
  ],
  ['import salt.utils.path\n\ndef f():\n  salt.utils.path.nothing()', 'unsupported import salt.utils.path.nothing', 4],
  ['from salt.utils import path as p\np.which("a")\np.nothing()', 'unsupported import salt.utils.path.nothing', 3],
  ['try:\n  import salt.cloud\nexcept ImportError:\n  pass', 'differs import salt.cloud', 2],
  ['from salt.modules.zfs import list_', 'unsupported function zfs.list', 1],
  ['def f():\r\n  return __salt__["zfs.list"]()', 'unsupported function zfs.list', 2],
  ["def f():\n  return __states__['zfs.promoted']()", 'unsupported state zfs.promoted', 2],
  ["def f():\n  return __utils__['cloud.bootstrap']()", 'unsupported import salt.utils.cloud', 2],
])('finds %j', async (code, verdict, line) => {
  const faults = await tree({ ...withoutPython, 'salt/_states/own.py': code }).faults();
  expect(faults.filter((one) => !one.includes(' program '))).toEqual([`${verdict} salt/_states/own.py:${line}`]);
});

test('passes what is provided, and text that only looks like code', async () => {
  const { faults, root } = tree({
    ...withoutPython,
    'salt/_utils/mine.py': 'def helper(): pass',
    'salt/_modules/own.py': `"""
import salt.cloud
__salt__['zfs.list']()
"""
import salt.utils.path  # import salt.cloud
from salt.modules.aptpkg import version
import mine
from salt._compat import ipaddress
def f():
    return salt.utils.path.which('salt.cloud.x'), __salt__['own.f'], __salt__['cmd.run'], __utils__['mine.helper']()
`,
  });
  expect(await faults()).toEqual([`warning program ${root}/none salt/_modules/own.py`]);
});

test('reads an SLS in Python, and names the folders that are not run', async () => {
  const { faults } = tree({
    ...withoutPython,
    'etc/master.d/b.conf': 'extension_modules: "@ROOT@/ext"',
    'ext/pillar/a.py': '',
    'salt/_runners/a.py': '',
    'salt/a.sls': '#!pyobjects\nfrom salt://lib/map.sls import Shop\nimport salt.key\n',
    'pillar/a.sls': '#!py\nimport salt.cloud\n',
  });
  expect((await faults()).filter((one) => !one.includes(' program '))).toEqual([
    'unsupported import salt.cloud pillar/a.sls:2',
    'unsupported import salt.key salt/a.sls:3',
    'unsupported python _runners salt/_runners/a.py',
    'unsupported python extension_modules/pillar ext/pillar/a.py',
  ]);
});

test('the salt of an SLS is its functions, unless an import binds that name', async () => {
  const sls = '#!pyobjects\nfrom salt.utils import dictupdate\ntown = salt.pillar.get("town")\n';
  const { faults } = tree({ ...withoutPython, 'salt/a.sls': sls });
  expect((await faults()).filter((one) => !one.includes(' program '))).toEqual([]);
});

test('reads what template: py renders, and names a function that built-in states go round', async () => {
  const program = 'import salt.cloud\ndef run(): pass\n';
  const { faults } = tree({
    ...withoutPython,
    'salt/_modules/mine.py': '__virtualname__ = "pkg"\ndef own(): pass\ndef install(): pass\n',
    'salt/a.sls': `
/one:
  file.managed:
    - source: salt://files/one
    - template: py
/two:
  file.managed:
    - template: py
    - source:
      - salt://{{ 'files' }}/two.py
/three:
  file.recurse:
    - source: salt://folder
    - template: py
/copied:
  file.managed:
    - source: salt://files/copied.py
`,
    'salt/files/one': program,
    'salt/files/two.py': program.replace('cloud', 'key'),
    'salt/folder/three': program.replace('cloud', 'crypt'),
    'salt/files/copied.py': program.replace('cloud', 'master'),
  });
  expect((await faults()).filter((one) => !one.includes(' program ')).sort()).toEqual([
    'differs python _modules:pkg salt/_modules/mine.py:3',
    'unsupported import salt.cloud salt/files/one:1',
    'unsupported import salt.crypt salt/folder/three:1',
    'unsupported import salt.key salt/files/two.py:1',
  ]);
});

test.skipIf(!findProgram('python3'))('a missing library stops only the machine that would run it', async () => {
  const files = { 'salt/_grains/own.py': 'import json\nimport os.path\nimport no_such_library.part\n' };
  expect(await tree(files).faults()).toEqual(['warning import no_such_library salt/_grains/own.py:3']);
  const masterless = site({ ...files, 'etc/minion': `${ROOTS}file_client: local\n` });
  expect(await masterless.faults()).toEqual(['broken import no_such_library salt/_grains/own.py:3']);
});
