# Add to .gitlab-ci.yml. Each error is a failed test in the merge request.
salt-lint:
  image: node:22
  script:
    - npx --yes --package salt-ts salt-ts lint . --format junit > lint.xml
  artifacts:
    when: always
    reports:
      junit: lint.xml
