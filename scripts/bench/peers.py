"""Gin, PIT and Maven, on the subject's own classes and tests."""

import os
import re
import shutil
from pathlib import Path

from bench.subject import Run, Subject, fetch
from bench.usage import Usage, measure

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
    log = subject.work / f"gin-{level}.log"
    command = [java(), "-cp", class_path, "gin.util.RandomSampler"]
    command += ["-d", build["modules"][0]["source_folders"][0], "-m", str(methods), "-ff"]
    command += ["-c", ":".join(suite["class_path"]), "-et", level.upper(), "-ps", "1"]
    command += ["-pn", str(patches), "-o", str(subject.work / f"gin-{level}.csv")]
    # Its JVM may outlive its work.
    return measure(command, log, cores=subject.cores, until=lambda: has_ended(log))


def has_ended(log: Path) -> bool:
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 2000))
        return b"Results saved to" in file.read()


def run_pit(subject: Subject) -> tuple[int, Usage]:
    """Its default mutants of all the main classes, and their number."""
    build = subject.build()
    module, suite = build["modules"][0], build["suites"][0]
    jars = [str(fetch(artifact, subject.work)) for artifact in PIT]
    package = os.path.commonprefix(suite["classes"]).rpartition(".")[0]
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
