"""Whether anyone else could have changed what a path leads to. Root asks before it believes a file."""

import os
import stat
from collections.abc import Collection
from pathlib import Path

_MOST_LINKS = 40  # as in the kernel


def weak_point(path: Path, users: Collection[int]) -> Path | None:
    """The first file, folder or link on the way to `path` that someone not among `users` can change."""
    reached, left, links = Path("/"), list(path.absolute().parts), 0
    while left:
        step = Path(os.path.normpath(reached / left.pop(0)))
        try:
            status = step.lstat()
        except FileNotFoundError:
            return None
        is_link = stat.S_ISLNK(status.st_mode)
        links += is_link
        if status.st_uid not in users or links > _MOST_LINKS or _is_shared(step, status, users):
            return step
        if is_link:
            left[:0] = step.readlink().parts
        else:
            reached = step
    return None


def _is_shared(path: Path, status: os.stat_result, users: Collection[int]) -> bool:
    mode = status.st_mode
    # A link's own mode means nothing. In a sticky folder such as /tmp, nobody can replace another's file.
    if stat.S_ISLNK(mode) or (stat.S_ISDIR(mode) and mode & stat.S_ISVTX):
        return False
    if mode & stat.S_IWOTH:
        return True
    return bool(mode & stat.S_IWGRP) and (_has_access_list(path) or not _is_private(status.st_gid, users))


def _has_access_list(path: Path) -> bool:
    """The group's bits then stand for everyone on the list."""
    try:
        return "system.posix_acl_access" in os.listxattr(path)
    except (OSError, AttributeError):
        return False


def _is_private(group_id: int, users: Collection[int]) -> bool:
    """Debian and Red Hat give each user a group of their own, and leave new files writable by it."""
    import grp
    import pwd

    try:
        group = grp.getgrgid(group_id)
        namesake = pwd.getpwnam(group.gr_name)
        members = [namesake, *map(pwd.getpwnam, group.gr_mem)]
    except KeyError:
        return False
    return namesake.pw_gid == group_id and all(member.pw_uid in users for member in members)
