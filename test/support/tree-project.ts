import { execFileSync, spawnSync } from 'node:child_process';
import path from 'node:path';
import { BIN, ENV, sandbox } from './sandbox.js';

const ISOLATED = { ...ENV, GIT_CONFIG_GLOBAL: '/dev/null', GIT_CONFIG_NOSYSTEM: '1' };

type Files = Record<string, string | Uint8Array>;

/** A project folder for the current test, with `salt-ts` and git run inside it. */
export function treeProject(files: Files) {
  const box = sandbox(files);
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], {
      cwd: box.root,
      env: ISOLATED,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  const change = (changed: Files) => {
    for (const [name, text] of Object.entries(changed)) box.write(name, text);
  };
  const commit = (changed: Files = {}) => {
    change(changed);
    git('init', '-q', '-b', 'main');
    git('add', '-A');
    git('commit', '-qm', 'Change');
  };
  const saltTs = (...args: string[]) => {
    const env = { ...ISOLATED, TMPDIR: box.path('out') };
    const ran = spawnSync(process.execPath, [path.join(BIN, 'salt-ts'), ...args], {
      cwd: box.root,
      env,
      encoding: 'utf8',
    });
    return { code: ran.status, stdout: ran.stdout, stderr: ran.stderr };
  };
  return Object.assign(box, { git, change, commit, saltTs });
}

export const WEB_TREE = {
  '.salt-ts.yaml': `minions:
  - {id: web1, grains: {role: web}}
  - {id: web2, grains: {role: web}}
  - {id: db1, grains: {role: db, os_family: RedHat}}
options:
  nodegroups: {front: 'G@role:web and web*'}
`,
  'pillar/top.sls': "base:\n  '*':\n    - common\n  'web*':\n    - web\n",
  'pillar/common.sls': 'nginx:\n  port: 80\n  workers: 2\ndb:\n  password: hunter2-old\n',
  'pillar/web.sls': 'nginx:\n  port: 8080\n',
  'salt/top.sls': "base:\n  '*':\n    - base\n  'G@role:web':\n    - web\n",
  'salt/base.sls': 'tools:\n  pkg.installed:\n    - names: [curl, git]\n',
  'salt/web.sls': 'include:\n  - nginx\n',
  'salt/nginx/init.sls': `nginx:
  pkg.installed: []
nginx-conf:
  file.managed:
    - name: /etc/nginx.conf
    - source: salt://nginx/nginx.conf
    - template: jinja
    - context:
        port: {{ pillar.nginx.port }}
    - require:
      - pkg: nginx
nginx-service:
  service.running:
    - name: nginx
    - watch:
      - file: nginx-conf
`,
  'salt/nginx/nginx.conf':
    'listen {{ port }};\nworkers {{ pillar.nginx.workers }};\nlogin app {{ pillar.db.password }};\n',
};

/** A tree of `apps` formulas with twenty states each, related in every way. */
export function largeTree(apps: number) {
  const stems = 'nginx postgres redis haproxy postfix grafana consul docker memcached rabbitmq'.split(' ');
  const names = Array.from({ length: apps }, (_, at) => stems[at % 10] + (at < 10 ? '' : `-${Math.floor(at / 10)}`));
  const files: Files = { 'salt/top.sls': `base:\n  '*': [${names.join(', ')}]\n` };
  for (const [at, app] of names.entries()) {
    files[`salt/${app}/init.sls`] = 'include: [.install, .config, .service]\n';
    files[`salt/${app}/install.sls`] = `${app}-repo:
  pkgrepo.managed:
    - name: deb http://example.com/${app} stable main
${app}-pkg:
  pkg.installed:
    - require: [pkgrepo: ${app}-repo${at > 0 ? `, service: ${names[Math.floor((at - 1) / 2)]}-service` : ''}]
${app}-group: group.present
${app}-user:
  user.present:
    - require: [group: ${app}-group]
`;
    files[`salt/${app}/config.sls`] = `${app}-config-dir:
  file.directory:
    - name: /etc/${app}
    - require: [pkg: ${app}-pkg, user: ${app}-user]

{% for part in 'main logging limits tls auth cache peers metrics backup tuning access'.split() %}
${app}-config-{{ part }}:
  file.managed:
    - name: /etc/${app}/{{ part }}.conf
    - contents: {{ part }} on
    - require:
      - file: ${app}-config-dir
    - watch_in:
      - service: ${app}-service
{% endfor %}
`;
    files[`salt/${app}/service.sls`] = `${app}-drain:
  cmd.run:
    - prereq: [service: ${app}-service]
${app}-service: service.running
${app}-warm-up:
  cmd.run:
    - onchanges: [service: ${app}-service]
${app}-alert:
  cmd.run:
    - onfail: [service: ${app}-service]
`;
  }
  return files;
}
