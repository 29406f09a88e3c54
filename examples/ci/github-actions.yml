# Save as .github/workflows/salt.yml. Each fault becomes a note on its line of the pull request.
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
      - run: npx --yes --package salt-ts salt-ts lint . --format github
