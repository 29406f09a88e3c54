base:
  '*':
    - company
  'web*':
    - web
