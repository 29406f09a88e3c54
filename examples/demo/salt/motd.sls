{# root_dir is a temporary folder in the demo, and / on a real minion. #}
motd:
  file.managed:
    - name: {{ opts.root_dir | path_join('etc/motd') }}
    - contents: Welcome to {{ grains.id }}, a {{ grains.role }} server of {{ pillar.company }}.
    - makedirs: True
