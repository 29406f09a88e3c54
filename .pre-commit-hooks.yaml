# A change to one file can break any other, so the whole tree is checked. `args` names it.
- id: salt-ts-lint
  name: salt-ts lint
  description: Compile a Salt tree offline and report its faults.
  entry: salt-ts lint
  args: [.]
  language: node
  pass_filenames: false
  always_run: true
