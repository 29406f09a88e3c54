# The demo's two minions, for salt-ts lint, diff, graph, explain and render.
minions:
  - id: web1
    grains: { role: web }
  - id: db1
    grains: { role: database }
