# Add to .gitlab-ci.yml. Each error is a failed test in the merge request.
# salt-ts is among the devDependencies of the tree's package.json, so the lock file pins its version.
salt-lint:
  image: node:22
  script:
    - npm ci
    - node_modules/.bin/salt-ts lint . --format junit > lint.xml
  artifacts:
    when: always
    reports:
      junit: lint.xml
