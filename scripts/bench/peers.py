"""Gin, PIT and Maven, on the subject's own classes and tests."""

import os
import re
import shutil
import time
from functools import partial
from pathlib import Path

from bench.subject import Run, Subject, fetch
from bench.usage import Usage, measure

GIN_STALL = 15
PIT = [
    "org.pitest:pitest:1.20.3",
    "org.pitest:pitest-entry:1.20.3",
    "org.pitest:pitest-command-line:1.20.3",
    "org.pitest:pitest-junit5-plugin:1.2.3",
    "org.apache.commons:commons-text:1.10.0",
    "org.apache.commons:commons-lang3:3.12.0",
]


def java() -> str:
    home = os.environ.get("JAVA_HOME")
    return f"{home}/bin/java" if home else "java"


def run_gin(subject: Subject, ours: Run, class_path: str, level: str, patches: int) -> Usage:
    """Single edits in Gin's fastest mode: in its own JVM, up to the first failing test."""
    build = subject.build()
    suite = build["suites"][0]
    methods = subject.work / "gin-methods.csv"
    profile = subject.read(ours, ["export", "--format", "gin-profiler"])
    methods.write_text(re.sub(r" \[[^\]]*\]", " []", profile))  # with -c, no test names a module
    command = [java(), "-cp", class_path, "gin.util.RandomSampler", "-m", str(methods), "-ff"]
    command += ["-d", build["modules"][0]["source_folders"][0], "-c", ":".join(suite["class_path"])]
    command += ["-et", level.upper(), "-ps", "1", "-o", str(subject.work / f"gin-{level}.csv")]
    total = Usage()
    seed = 123
    while patches > 0:
        log = subject.work / f"gin-{level}-{seed}.log"
        draws = ["-pn", str(patches), "-rm", str(seed), "-rp", str(seed)]
        usage = measure(command + draws, log, cores=subject.cores, until=partial(is_over, log))
        silence = time.time() - log.stat().st_mtime
        total = Usage(total.wall + usage.wall - silence, total.cpu + usage.cpu, peaks=usage.peaks)
        begun = log.read_bytes().count(b"Testing random patch")
        if begun == 0:
            raise SystemExit(f"Gin tested nothing:\n{log.read_text()[-3000:]}")
        patches -= begun
        seed += 1
    return total


def is_over(log: Path) -> bool:
    """Gin's JVM may outlive its work, and in this mode it never gets past an endless loop.

    It is then started again with another seed. The wait is not counted in its time.
    """
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 2000))
        return b"Results saved to" in file.read() or time.time() - log.stat().st_mtime > GIN_STALL


def run_pit(subject: Subject) -> tuple[int, Usage]:
    """Its default mutants of all the main classes, and their number."""
    build = subject.build()
    module, suite = build["modules"][0], build["suites"][0]
    jars = [str(fetch(artifact, subject.work)) for artifact in PIT]
    classes = Path(module["classes"])
    folders = [file.parent.relative_to(classes) for file in classes.rglob("*.class")]
    package = os.path.commonpath(folders).replace("/", ".")
    command = [java(), "-cp", ":".join(jars + suite["class_path"])]
    command += ["org.pitest.mutationtest.commandline.MutationCoverageReport"]
    command += ["--reportDir", str(subject.work / "pit"), "--outputFormats", "CSV"]
    command += ["--targetClasses", f"{package}.*", "--mutableCodePaths", module["classes"]]
    command += ["--sourceDirs", module["source_folders"][0], "--threads", str(subject.cores)]
    log = subject.work / "pit.log"
    usage = measure(["env", "-C", suite["working_folder"], *command], log, cores=subject.cores)
    return len((subject.work / "pit" / "mutations.csv").read_text().splitlines()), usage


def run_maven_test(subject: Subject) -> Usage:
    """On a copy that has not been built. A first run fetches what is missing."""
    checks = ["-Drat.skip", "-Djacoco.skip", "-Dmaven.test.failure.ignore"]
    for name in ("fetching", "timed"):
        copy = shutil.copytree(subject.project, subject.work / name)
        usage = measure(["mvn", "-q", "-B", *checks, "test"], copy / "log", cores=subject.cores)
    return usage
