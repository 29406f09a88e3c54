# Save as .github/workflows/salt.yml. Each fault becomes a note on its line of the pull request.
# salt-ts is among the devDependencies of the tree's package.json, so the lock file pins its version.
name: Salt
on: [push, pull_request]
permissions:
  contents: read
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm ci
      - run: node_modules/.bin/salt-ts lint . --format github
