import grp
import os
import pwd


def _look_up(find, name):
    try:
        return find(name)
    except KeyError:
        return None


def get_user():
    return pwd.getpwuid(os.geteuid()).pw_name


def get_uid(user=None):
    return os.geteuid() if user is None else getattr(_look_up(pwd.getpwnam, user), "pw_uid", None)


def get_gid(group=None):
    return os.getegid() if group is None else getattr(_look_up(grp.getgrnam, group), "gr_gid", None)


def get_default_group(user):
    return grp.getgrgid(pwd.getpwnam(user).pw_gid).gr_name


def get_group_dict(user=None, include_default=True):
    account = user and _look_up(pwd.getpwnam, user)
    gids = os.getgrouplist(user, account.pw_gid) if account else []
    groups = [_look_up(grp.getgrgid, gid) for gid in gids if include_default or gid != account.pw_gid]
    return {group.gr_name: group.gr_gid for group in groups if group}


def get_group_list(user, include_default=True):
    return sorted(get_group_dict(user, include_default))


def get_gid_list(user, include_default=True):
    return sorted(get_group_dict(user, include_default).values())
