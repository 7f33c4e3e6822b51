"""The benchmark's parts. Each prints its figures, and ratios to the main run."""

import argparse
import json
import shutil
import sqlite3
import statistics
import subprocess
import time
from contextlib import closing
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from bench import peers
from bench.subject import Run, Subject
from bench.usage import Usage, measure

COMPILING = "compiled AND NOT duplicate AND NOT identity"
FAILS_BY_TIME = "outcome = 'timeout'"
IN_FRESH_JVM = "decided_by = 'fresh-jvm'"
COMMITTED_LINES = 20


def show(name: str, count: int, usage: Usage) -> None:
    peaks = ", ".join(f"{kind} {size}" for kind, size in sorted(usage.peaks.items()))
    print(
        f"{name:<26}{count:>10,} in {usage.wall:6.1f} s {count / usage.wall:9,.1f}/s "
        f"{usage.cpu:7.1f} s CPU   peak MB: {peaks}"
    )


def has_rows(database: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"file:{database}?mode=ro", uri=True)) as connection:
            return bool(connection.execute("SELECT 1 FROM variants WHERE NOT identity").fetchone())
    except sqlite3.OperationalError:
        return False


class Benchmark:
    def __init__(self, subject: Subject, options: argparse.Namespace) -> None:
        self.subject = subject
        self.options = options
        self.set_up = subject.run("set-up", ["methods"]).usage
        print(f"{'build and baseline':<26}{self.set_up.wall:20.1f} s")
        self.main = self.sample("fast", options.patches)
        self.show_times()

    def sample(self, name: str, patches: int, *more: str, cores: int = 0) -> Run:
        """So many patches over both levels and all sizes."""
        sizes = [int(size) for size in self.options.edits.split("-")]
        each = patches // (2 * (sizes[-1] - sizes[0] + 1))
        words = ["sample", "--edits", self.options.edits, "--patches", str(each), *more]
        run = self.subject.run(name.replace(" ", "-"), words, cores)
        show(name, run.count(), run.usage)
        return run

    def show_times(self) -> None:
        run = self.main

        def spent(column: str, condition: str = "1") -> float:
            return run.number(f"SELECT sum({column}) / 1e9 FROM variants WHERE {condition}")

        seconds = {
            "set-up": run.usage.wall - run.number("SELECT wall_ns / 1e9 FROM runs"),
            "edits": spent("find_ns + apply_ns"),
            "compiling": spent("compile_ns"),
            "tests": spent("test_ns", f"NOT {FAILS_BY_TIME} AND NOT {IN_FRESH_JVM}"),
            "time-outs": spent("test_ns", FAILS_BY_TIME),
            "restarts": spent("test_ns", f"NOT {FAILS_BY_TIME} AND {IN_FRESH_JVM}"),
            "store": run.usage.main_thread_cpu,
        }
        print("  seconds, over all threads:", ", ".join(f"{k} {v:.1f}" for k, v in seconds.items()))
        print(f"  {run.count(COMPILING):,} distinct variants compile: {run.rate(COMPILING):.1f}/s")
        print(f"  {run.database.stat().st_size / run.count():.0f} bytes a variant")

    def reference(self) -> None:
        """The reference engine, on the first patches."""
        run = self.sample("reference", self.options.reference_patches, "--engine", "reference")
        print(
            f"  fast to reference: {self.main.rate() / run.rate():.1f} in patches, "
            f"{self.main.rate(COMPILING) / run.rate(COMPILING):.1f} in distinct ones that compile"
        )

    def latency(self) -> None:
        """How soon a second run has a verdict."""
        database = self.subject.work / "again.db"
        usage = measure(
            self.subject.command("again", ["sample", "--seed", "1"]),
            self.subject.work / "again.log",
            cores=self.subject.cores,
            until=lambda: has_rows(database),
        )
        print(f"{'first verdict':<26}{usage.wall:20.1f} s")

    def gin(self) -> None:
        """Gin, with --gin."""
        patches, seconds = self.options.gin_patches, 0.0
        for level in ("line", "statement"):
            usage = peers.run_gin(self.subject, self.main, self.options.gin, level, patches)
            show(f"Gin, {level}", patches, usage)
            seconds += usage.wall
        print(f"  fast to Gin: {self.main.rate() * seconds / (2 * patches):.1f}")

    def pit(self) -> None:
        """PIT, against the main run and against the mutation family."""
        mutants, usage = peers.run_pit(self.subject)
        show("PIT", mutants, usage)
        print(f"  fast to PIT: {self.main.rate(COMPILING) * usage.wall / mutants:.1f}")
        run = self.subject.run("mutation", ["enumerate", "--operators", "mutation"])
        show("the mutation family", run.count(COMPILING), run.usage)
        print(f"  to PIT: {run.rate(COMPILING) * usage.wall / mutants:.1f}")

    @cached_property
    def maven_seconds(self) -> float:
        return peers.run_maven_test(self.subject).wall

    def gaps(self) -> None:
        """After a commit of 20 lines in the middle of the largest file, against mvn test."""
        project = shutil.copytree(self.subject.project, self.subject.work / "branch")
        git = ["git", "-C", str(project), "-c", "user.name=b", "-c", "user.email=b@localhost"]
        for words in (["init", "-q"], ["add", "."], ["commit", "-qm", "before"]):
            subprocess.run([*git, *words], check=True)
        file = max(project.glob("src/main/**/*.java"), key=lambda it: it.stat().st_size)
        lines = file.read_text().splitlines()
        code = [i for i, line in enumerate(lines) if line.endswith((";", "{")) and "*" not in line]
        for i in code[len(code) // 2 :][:COMMITTED_LINES]:
            lines[i] += " // new"
        file.write_text("\n".join(lines) + "\n")
        subprocess.run([*git, "commit", "-qam", "after"], check=True)
        branch = replace(self.subject, project=project)
        log = branch.work / "gaps.log"
        command = branch.command("gaps", ["gaps", "--since", "HEAD~"])
        usage = measure(command, log, cores=branch.cores, may_fail=True)
        show(f"gaps in {file.name}", Run(branch.work / "gaps.db", usage).count(), usage)
        print(f"  to mvn test, {self.maven_seconds:.1f} s: {usage.wall / self.maven_seconds:.2f}")

    def maven(self) -> None:
        """Building and profiling, and the main run after them, against mvn test."""
        wall = self.maven_seconds
        print(f"{'mvn test':<26}{wall:20.1f} s")
        print(f"  build and baseline to Maven: {self.set_up.wall / wall:.2f}")
        print(f"  with the main run: {(self.set_up.wall + self.main.usage.wall) / wall:.2f}")

    def audit(self) -> None:
        """The main run's variants, on the reference engine and by the build tool."""
        count = self.options.audits
        for way, share in (([], count), (["--build"], max(1, count // 20))):
            print(self.subject.read(self.main, ["audit", *way, "--count", str(share)]), end="")

    def scaling(self) -> None:
        """One worker on one core."""
        run = self.sample("one core", self.options.patches, cores=1)
        print(f"  {self.subject.cores} cores to one: {self.main.rate() / run.rate():.2f}")

    def tenfold(self) -> None:
        """Ten times the patches, and their report."""
        run = self.sample("tenfold", 10 * self.options.patches)
        print(f"  time to the main run's: {run.usage.wall / self.main.usage.wall:.1f}")
        self.show_report(run)

    def enumeration(self) -> None:
        """Every single edit, and their report."""
        run = self.subject.run("enumeration", ["enumerate", "--operators", "all"])
        show("every single edit", run.count(), run.usage)
        print(f"  {run.database.stat().st_size / run.count():.0f} bytes a variant")
        self.show_report(run)

    def show_report(self, run: Run) -> None:
        start = time.monotonic()
        self.subject.read(run, ["report", "--html", str(run.database.with_suffix(".html"))])
        print(f"  report --html: {time.monotonic() - start:.1f} s")

    def diffs(self) -> None:
        """A small sample, and the same as diffs."""
        drawn = self.subject.run("drawn", ["sample", "--patches", "560"])
        folder = self.subject.work / "diffs"
        self.subject.read(drawn, ["export", "--format", "diffs", "--output", str(folder)])
        given = self.subject.run("given", ["run", "--patches-from", str(folder)])
        distinct = "NOT duplicate AND NOT identity"
        show("distinct, drawn", drawn.count(distinct), drawn.usage)
        show("distinct, as diffs", given.count(distinct), given.usage)
        with closing(sqlite3.connect(given.database)) as connection:
            connection.execute("ATTACH ? AS drawn", [str(drawn.database)])
            same, both = connection.execute(
                "SELECT sum(a.compiled = b.compiled AND a.passed = b.passed), count(*) "
                "FROM variants a JOIN drawn.variants b ON b.id = CAST(a.label AS INTEGER)"
            ).fetchone()
        ratio = given.rate(distinct) / drawn.rate(distinct)
        print(f"  diffs to drawn: {ratio:.2f}; {same:,} of {both:,} verdicts are the same")

    def stream(self) -> None:
        """Statement edits that compile, each sent when the last has its answer."""
        where = f"{COMPILING} AND level = 'statement' AND size = 1 ORDER BY sample LIMIT 300"
        query = ["query", f"SELECT id, patch FROM variants WHERE {where}", "--format", "json"]
        command = self.subject.command("stream", ["run", "--patches-from", "-"])
        waits = []
        with subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as tool:
            assert tool.stdin and tool.stdout
            for patch in json.loads(self.subject.read(self.main, query)):
                start = time.monotonic()
                tool.stdin.write(json.dumps(patch).encode() + b"\n")
                tool.stdin.flush()
                if not json.loads(tool.stdout.readline())["compiled"]:
                    raise SystemExit(f"{patch} no longer compiles")
                waits.append(1000 * (time.monotonic() - start))
        deciles = statistics.quantiles(waits, n=10)
        print(f"{'streamed':<26}median {deciles[4]:.0f} ms, nine in ten within {deciles[8]:.0f} ms")


PARTS = ["reference", "latency", "gin", "pit", "maven", "scaling", "tenfold", "enumeration"]
PARTS += ["diffs", "stream", "audit", "gaps"]
