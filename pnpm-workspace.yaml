packages:
  - packages/*
  - apps/*

# It ships prebuilt binaries, so its install script need not run.
allowBuilds:
  zeromq: false
