{{ opts.root_dir | path_join('sign') }}:
  sign.hung:
    - text: {{ salt['shop.label']('row' ~ grains.rack.row) }}
