"""What a tree's own copy of a `pkg` module or state builds on."""

import fnmatch

from salt.utils import data
from salt_ts.functions import SALT


def _repack_pkgs(pkgs, normalize=True):
    rename = SALT.get("pkg.normalize_name") if normalize else None
    packed = data.repack_dictlist(pkgs, strict=True)
    return {
        rename(str(name)) if rename else str(name): None if one is None else str(one) for name, one in packed.items()
    }


def pack_sources(sources, normalize=True):
    return _repack_pkgs(sources, normalize)


def parse_targets(name=None, pkgs=None, sources=None, saltenv="base", normalize=True, **kwargs):
    if bool(pkgs) and bool(sources) or not (name or pkgs or sources):
        return None, None
    if sources:
        urls = pack_sources(sources, normalize).values()
        return [SALT["cp.cache_file"](url, saltenv) if "://" in url else url for url in urls], "file"
    packed = _repack_pkgs(pkgs or [{one: kwargs.get("version")} for one in name.split(",")], normalize)
    return (packed, "repository") if packed else (None, None)


def version(*names, **kwargs):
    installed = SALT["pkg.list_pkgs"](
        versions_as_list=True, **{key: kwargs[key] for key in kwargs if key != "versions_as_list"}
    )
    found = {}
    for name in names:
        found.update(
            {one: installed.get(one, []) for one in (fnmatch.filter(installed, name) if "*" in name else [name])}
        )
    if not data.is_true(kwargs.get("versions_as_list")):
        stringify(found)
    return found[names[0]] if len(names) == 1 and "*" not in names[0] else found


def add_pkg(pkgs, name, pkgver):
    pkgs.setdefault(name, []).append(pkgver)


def sort_pkglist(pkgs):
    pkgs.update({name: sorted(set(versions)) for name, versions in pkgs.items()})


def stringify(pkgs):
    pkgs.update({name: ",".join(versions) for name, versions in pkgs.items()})


def version_clean(verstr):
    return SALT["pkg.version_clean"](verstr) if verstr and "pkg.version_clean" in SALT else verstr


def check_extra_requirements(pkgname, pkgver):
    return not (pkgver and "pkg.check_extra_requirements" in SALT) or SALT["pkg.check_extra_requirements"](
        pkgname, pkgver
    )
