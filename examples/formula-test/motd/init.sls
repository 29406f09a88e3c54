{% from 'motd/map.jinja' import motd with context %}

motd-package:
  pkg.installed:
    - name: {{ motd.package }}

motd-file:
  file.managed:
    - name: /etc/motd
    - source: salt://motd/files/motd.jinja
    - template: jinja
    - context:
        text: {{ motd.text | json }}
    - require:
      - pkg: motd-package
