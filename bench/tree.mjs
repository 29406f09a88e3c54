// A tree shaped like formulas: folders of 20 templated files, each folder with a map.jinja and a defaults.yaml.
const STATES_PER_FOLDER = 20;

/** With `hasRequisites`, every second state requires the one before it. */
export function writeTree(site, states, { hasRequisites = false } = {}) {
  const apps = Array.from({ length: Math.ceil(states / STATES_PER_FOLDER) }, (_, index) => `app${index}`);
  site.write('salt/top.sls', `base:\n  '*':\n${apps.map((app) => `    - ${app}\n`).join('')}`);
  site.write('pillar/top.sls', "base:\n  '*':\n    - site\n");
  site.write('pillar/site.sls', 'site: example\napp0:\n  lookup:\n    port: 9000\n');
  for (const [index, app] of apps.entries()) {
    const count = Math.min(STATES_PER_FOLDER, states - index * STATES_PER_FOLDER);
    const requisite = `{% if n is odd %}\n    - require:\n      - file: ${app}-conf-{{ n - 1 }}\n{% endif %}\n`;
    site.write(
      `salt/${app}/defaults.yaml`,
      `default:
  port: ${8000 + index}
  mode: '0644'
  options:
    workers: 4
    log_level: info
Debian:
  service: ${app}
RedHat:
  service: ${app}d
`,
    );
    site.write(
      `salt/${app}/map.jinja`,
      `{% import_yaml '${app}/defaults.yaml' as defaults %}
{% set app = salt['grains.filter_by'](defaults, base='default', merge=salt['pillar.get']('${app}:lookup')) %}
`,
    );
    site.write(
      `salt/${app}/init.sls`,
      `{% from '${app}/map.jinja' import app with context %}
{% for n in range(${count}) %}
${app}-conf-{{ n }}:
  file.managed:
    - name: ${site.root}/out/{{ grains['id'] }}/${app}/{{ n }}.conf
    - source: salt://${app}/files/conf.jinja
    - template: jinja
    - makedirs: True
    - mode: '{{ app.mode }}'
    - context:
        port: {{ app.port + n }}
        options: {{ app.options | json }}
${hasRequisites ? requisite : ''}{% endfor %}
`,
    );
    site.write(
      `salt/${app}/files/conf.jinja`,
      `# {{ pillar['site'] }} on {{ grains['id'] }}
port = {{ port }}
{% for key, value in options | dictsort -%}
{{ key }} = {{ value }}
{% endfor -%}
`,
    );
  }
}
