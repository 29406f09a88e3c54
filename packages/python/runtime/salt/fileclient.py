"""The part of Salt's file client that the `cp` functions can answer for."""

from salt_ts.functions import call_built_in


class FileClient:
    def __enter__(self):
        return self

    def __exit__(self, *_error):
        pass

    def cache_file(self, path, saltenv="base"):
        return call_built_in("cp.cache_file", path, saltenv)

    def cache_dir(self, path, saltenv="base", **kwargs):
        return call_built_in("cp.cache_dir", path, saltenv, **kwargs)

    def file_list(self, saltenv="base", prefix=""):
        return call_built_in("cp.list_master", saltenv, prefix)

    def dir_list(self, saltenv="base", prefix=""):
        return call_built_in("cp.list_master_dirs", saltenv, prefix)

    def list_states(self, saltenv):
        return call_built_in("cp.list_states", saltenv)

    def envs(self):
        return call_built_in("cp.envs")


def get_file_client(_opts, pillar=False):
    if pillar:
        raise NotImplementedError("salt-ts does not provide a file client for the pillar")
    return FileClient()
