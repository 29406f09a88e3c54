"""The small part of Salt's Python API that trees commonly import, written for salt-ts."""
