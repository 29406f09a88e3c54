"""`salt.states.<name>.<state>` calls the built-in state of salt-ts. See `salt_ts.importer`."""
