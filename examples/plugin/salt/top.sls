base:
  '*':
    - sign
