"""What a command and all its descendants use of the machine."""

import os
import signal
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

TICKS = os.sysconf("SC_CLK_TCK")
POLL_SECONDS = 0.05
POLLS_PER_LOOK = 10


@dataclass
class Usage:
    wall: float = 0
    # The whole machine's: a confined JVM's time is never added to its parent's.
    cpu: float = 0
    # The first thread of mutascape does little but write rows.
    main_thread_cpu: float = 0
    # The peak of the largest process of each kind, in megabytes.
    peaks: dict[str, int] = field(default_factory=dict)
    stopped_early: bool = False


def busy_seconds() -> float:
    user, nice, system, _idle, _wait, irq, soft = Path("/proc/stat").read_text().split()[1:8]
    return sum(map(int, (user, nice, system, irq, soft))) / TICKS


def family_of(pid: int) -> Iterator[int]:
    yield pid
    for children in Path(f"/proc/{pid}/task").glob("*/children"):
        for child in children.read_text().split():
            yield from family_of(int(child))


def look(root: int, usage: Usage) -> None:
    try:
        times = Path(f"/proc/{root}/task/{root}/stat").read_text().rpartition(")")[2].split()
        usage.main_thread_cpu = (int(times[11]) + int(times[12])) / TICKS
        for pid in family_of(root):
            command = Path(f"/proc/{pid}/cmdline").read_bytes()
            kind = "main" if pid == root else "javac" if b"CompileServer" in command else "worker"
            for line in Path(f"/proc/{pid}/status").read_text().splitlines():
                if line.startswith("VmHWM:"):
                    usage.peaks[kind] = max(usage.peaks.get(kind, 0), int(line.split()[1]) // 1024)
    except (FileNotFoundError, ProcessLookupError):
        pass  # one has just ended


def measure(
    command: Sequence[str],
    log: Path,
    *,
    cores: int,
    until: Callable[[], bool] = lambda: False,
    may_fail: bool = False,
) -> Usage:
    """Runs it on so many cores, to its end or until the condition holds."""
    allowed = ",".join(map(str, sorted(os.sched_getaffinity(0))[:cores]))
    usage = Usage(wall=-time.monotonic(), cpu=-busy_seconds())
    with log.open("wb") as output:
        process = subprocess.Popen(
            ["taskset", "--cpu-list", allowed, *command],
            cwd=log.parent,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=subprocess.STDOUT,
            start_new_session=True,
        )
    try:
        polls = 0
        while process.poll() is None and not usage.stopped_early:
            if polls % POLLS_PER_LOOK == 0:
                look(process.pid, usage)
            polls += 1
            time.sleep(POLL_SECONDS)
            usage.stopped_early = until()
        usage.wall += time.monotonic()
        usage.cpu += busy_seconds()
    finally:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGTERM)
    if process.wait() != 0 and not usage.stopped_early and not may_fail:
        raise SystemExit(f"{' '.join(command[:3])} failed:\n{log.read_text()[-3000:]}")
    return usage
