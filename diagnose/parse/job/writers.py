"""Who wrote a line of a job's output, from the prefixes that launchers put before it."""

import re

from diagnose.model.jobs import Writer
from diagnose.parse.printed import printed

_NAME = r"[A-Za-z0-9][\w.-]*"

# PyTorch's own prefix is the global rank. torchrun --tee puts a local one before it, so the last counts.
_TORCH_RANK = re.compile(r"\[rank(\d{1,7})\]:")
_PLAINLY_RANKED = re.compile(r"\[rank(\d{1,7})\]:\[[EWI][\d ]")
_MPI_RANK = re.compile(r"\[(?:[\w.-]+@)?\d+,(\d{1,7})\] ?<std(?:out|err)>")
_SRUN_LABEL = re.compile(r" *(\d{1,7}): ")
_NCCL = re.compile(rf"({_NAME}):(\d{{1,9}}):\d+ \[-?\d+\] ")
_RAY = re.compile(r"\([^()]*pid=(\d{1,9})(?:, ip=([\d.]+))?\)")
# pdsh, kubectl --prefix and Compose. A name with no digit is more often a program's.
_HOST_PREFIX = re.compile(
    rf"\[pod/({_NAME})/[\w.-]+\] |((?:[a-z][a-z_.-]*\d[a-z0-9_.-]*|\d+(?:\.\d+){{3}}))(?:: | +\| )"
)
_NOT_HOSTS = re.compile(r"python|.*\.(?:py|sh|cc|cpp|cu|so)\b|mlx\d|cuda|gpu\d$|rank|.*proxy\d")
_SRUN_REPORT = re.compile(rf"srun: error: ({_NAME}): task (\d{{1,7}}): ")
_LAUNCHER_REPORT = re.compile(r"local_rank: \d+ \(pid: (\d{1,9})\)")
_PREFIXES = re.compile(
    r"(?:\s*(?:\d+: |\[[^\]]{1,80}\](?:<std\w+>)?:?|\([^()]*pid=[^()]*\)|[\w.-]+:\d+:\d+ "
    r"(?=\[)|[\w/.]+:\d+ (?=NCCL )"
    r"|\d{4}-\d\d-\d\d[T ][\d:.,]+Z?|[IWEF]\d{4} [\d:.]+ +\d+ \S+\]))*"
)
_MPI_REPORT = re.compile(rf"process rank (\d{{1,7}}) with PID \d+ on node ({_NAME})")


def writer_of(text: str) -> Writer:
    if found := _PLAINLY_RANKED.match(text):
        return Writer(int(found[1]))
    text = printed(text)
    rank = task = host = pid = None
    if "[rank" in text and (ranks := _TORCH_RANK.findall(text, 0, 200)):
        rank = int(ranks[-1])
    elif "<std" in text and (found := _MPI_RANK.search(text)):
        rank = int(found[1])
    if found := _SRUN_LABEL.match(text):
        task = int(found[1])
    elif (found := _HOST_PREFIX.match(text)) and not _NOT_HOSTS.match(found[1] or found[2]):
        host = found[1] or found[2]
    if "NCCL " in text and (found := _NCCL.search(text, 0, 300)):
        host, pid = found[1], int(found[2])
    elif "pid=" in text and (found := _RAY.search(text, 0, 200)):
        host, pid = found[2] or host, int(found[1])
    # A launcher's report of a process that died is taken as that process's own line.
    elif "srun: " in text and (found := _SRUN_REPORT.search(text)):
        host, task = found[1], int(found[2])
    elif "(pid: " in text and (found := _LAUNCHER_REPORT.search(text)):
        pid = int(found[1])
    elif "process rank " in text and (found := _MPI_REPORT.search(text)):
        rank, host = int(found[1]), found[2]
    return Writer(rank, task, None if host == "localhost" else host, pid)


def without_launcher_prefix(text: str) -> str:
    """The program's own words, without the ranks, hosts and stamps before them."""
    return text[_PREFIXES.match(text).end() :].strip()  # type: ignore[union-attr]
