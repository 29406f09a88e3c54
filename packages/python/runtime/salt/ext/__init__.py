"""What Salt bundles of other libraries."""
