def gen_tag(low):
    return "_|-".join(str(low[key]) for key in ("state", "__id__", "name", "fun"))


def merge_subreturn(original_return, sub_return, subkey=None):
    """Folds the return of a state that was called through `__states__` into the caller's."""
    if sub_return["result"] is False:
        original_return["result"] = False
    comments = sub_return["comment"] if isinstance(sub_return["comment"], list) else [sub_return["comment"]]
    if isinstance(original_return["comment"], list):
        original_return["comment"] += comments
    else:
        original_return["comment"] = "\n".join(filter(None, [original_return["comment"]] + comments))
    if sub_return["changes"]:
        original_return.setdefault("changes", {})[subkey or sub_return["name"]] = sub_return["changes"]
    return original_return


def check_result(running, recurse=False, highstate=None):
    """Whether a run had states, and none of them failed."""
    if not isinstance(running, dict) or not running:
        return False
    returns = [one for one in running.values() if isinstance(one, dict) or not recurse]
    return all(
        isinstance(one, dict) and (one["result"] is not False if "result" in one else check_result(one, True))
        for one in returns
    )
