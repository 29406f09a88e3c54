// A warm, no-change run of 50 templated files over SSH, against a real sshd on loopback.
// Ansible and pyinfra are measured beside salt-ts, on the same files.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePorts } from '../test/support/free-ports.mjs';
import { CONTENDERS, pythonTool } from './contenders.mjs';
import { measure } from './measure.mjs';

const FILES = 50;
const TEMPLATE = '# managed\nport = {{ port }}\n{% for n in range(3) %}worker{{ n }} = on\n{% endfor %}# end\n';
const user = os.userInfo().username;

async function startSshd(site) {
  const [port] = await freePorts(1);
  // The login gets this Python, and a home with no start-up scripts to slow it.
  const python = path.dirname(
    execFileSync('python3', ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }),
  );
  const { root } = site;
  for (const key of ['host_key', 'key'])
    execFileSync('ssh-keygen', ['-qt', 'ed25519', '-N', '', '-f', `${root}/${key}`]);
  site.write('known_hosts', `[127.0.0.1]:${port} ${fs.readFileSync(`${root}/host_key.pub`, 'utf8')}`);
  site.write(
    'sshd_config',
    `ListenAddress 127.0.0.1:${port}\nHostKey ${root}/host_key\nAuthorizedKeysFile ${root}/key.pub\nStrictModes no\nSetEnv HOME=${root} PATH=${python}:/usr/bin:/bin\nPidFile none\nSubsystem sftp internal-sftp\n`,
  );
  if (process.getuid() === 0) fs.mkdirSync('/run/sshd', { recursive: true });
  site.start('sshd', '/usr/sbin/sshd', ['-D', '-f', `${root}/sshd_config`]);
  for (let tries = 0; spawnSync('ssh-keyscan', ['-p', `${port}`, '127.0.0.1']).stdout.length === 0; tries++) {
    assert(tries < 300, 'sshd did not start');
    await sleep(100);
  }
  return port;
}

/** The first run writes what is missing and warms the host. */
function warm(run, check) {
  const { status, stdout, stderr } = run();
  assert.equal(status, 0, (stderr + stdout).slice(-2000));
  return measure(run, check).seconds;
}

function ansible(site, port) {
  const { root } = site;
  const host = {
    ansible_port: port,
    ansible_user: user,
    ansible_private_key_file: `${root}/key`,
    ansible_remote_tmp: `${root}/ansible-tmp`,
    ansible_ssh_common_args: `-o UserKnownHostsFile=${root}/known_hosts`,
  };
  const task = {
    template: { src: `${root}/salt/conf.j2`, dest: `${root}/out/ansible-{{ item }}.conf` },
    vars: { port: '{{ 8000 + item }}' },
    loop: `{{ range(${FILES}) | list }}`,
  };
  site.write('play.yml', JSON.stringify([{ hosts: 'all', vars: host, tasks: [task] }]));
  const program = path.join(pythonTool('ansible-core', 'ansible-playbook'), 'ansible-playbook');
  // A run takes most of a minute, so the files are put there for it.
  for (let n = 0; n < FILES; n++) fs.copyFileSync(`${root}/out/${n}.conf`, `${root}/out/ansible-${n}.conf`);
  return measure(
    () => site.run(program, undefined, ['-i', '127.0.0.1,', 'play.yml']),
    (out) => assert.match(out, /changed=0 +unreachable=0 +failed=0/),
  ).seconds;
}

function pyinfra(site, port) {
  const { root } = site;
  const host = {
    ssh_hostname: '127.0.0.1',
    ssh_port: port,
    ssh_user: user,
    ssh_key: `${root}/key`,
    ssh_known_hosts_file: `${root}/known_hosts`,
  };
  site.write('inventory.py', `hosts = [("box", ${JSON.stringify(host)})]\n`);
  site.write(
    'deploy.py',
    `from pyinfra.operations import files\nfor n in range(${FILES}):\n    files.template(src="salt/conf.j2", dest=f"${root}/out/pyinfra-{n}.conf", port=8000 + n)\n`,
  );
  const program = path.join(pythonTool('pyinfra', 'pyinfra'), 'pyinfra');
  const written = () => fs.statSync(`${root}/out/pyinfra-${FILES - 1}.conf`).ctimeMs;
  const run = () => site.run(program, undefined, ['-y', 'inventory.py', 'deploy.py']);
  assert.equal(run().status, 0);
  const first = written();
  return measure(run, () => assert.equal(written(), first)).seconds;
}

export async function ssh(site) {
  const port = await startSshd(site);
  const { root } = site;
  site.configure('master', 'master', {});
  site.write('out/.keep', '');
  site.write('salt/conf.j2', TEMPLATE);
  site.write('salt/top.sls', "base:\n  '*':\n    - files\n");
  site.write(
    'salt/files.sls',
    `{% for n in range(${FILES}) %}
${root}/out/{{ n }}.conf:
  file.managed:
    - source: salt://conf.j2
    - template: jinja
    - context: {port: {{ 8000 + n }} }
{% endfor %}
`,
  );
  const entry = {
    host: '127.0.0.1',
    port,
    user,
    priv: `${root}/key`,
    thin_dir: `${root}/thin`,
    ssh_options: [`UserKnownHostsFile=${root}/known_hosts`],
  };
  site.write('master/etc/roster', JSON.stringify({ box: entry }));
  const seconds = warm(
    () => site.run('salt-ssh', 'master', ['*', 'state.apply', '--out=json']),
    (out) =>
      assert.equal(
        Object.values(JSON.parse(out).box).filter(({ result, changes }) => result && Object.keys(changes).length === 0)
          .length,
        FILES,
      ),
  );
  const label = `Warm no-change run of ${FILES} templated files over SSH`;
  const others =
    site.bin === CONTENDERS.ours().bin
      ? [
          ['The same by Ansible', ansible(site, port)],
          ['The same by pyinfra', pyinfra(site, port)],
        ]
      : [];
  return { answer: fs.readFileSync(`${root}/out/7.conf`, 'utf8'), rows: [[label, 's', seconds]], others };
}
