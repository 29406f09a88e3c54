{% from 'web/map.jinja' import web with context %}

site-config:
  file.managed:
    - name: {{ opts.root_dir | path_join(web.config) }}
    - source: salt://web/files/site.conf.jinja
    - template: jinja
    - context:
        web: {{ web | json }}
    - mode: '0640'
    - makedirs: True

reload-site:
  cmd.run:
    - name: echo serving on port {{ web.port }}
    - onchanges:
      - file: site-config
