"""The helper process that runs a tree's Python for salt-ts. It keeps to Python 3.6 and the standard library."""
