"""`salt.modules.<name>.<function>` calls the built-in function of salt-ts. See `salt_ts.importer`."""
