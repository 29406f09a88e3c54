packages:
  - packages/*
  - apps/*

# They ship prebuilt binaries, so their install scripts need not run.
allowBuilds:
  koffi: false
  zeromq: false
