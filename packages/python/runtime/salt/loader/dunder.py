from salt_ts.dunders import COMMON

__opts__ = COMMON["__opts__"]
__salt__ = COMMON["__salt__"]
__grains__ = COMMON["__grains__"]
__pillar__ = COMMON["__pillar__"]
__context__ = COMMON["__context__"]
