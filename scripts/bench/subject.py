"""The project under the benchmark, and mutascape at work on it."""

import json
import os
import shutil
import sqlite3
import subprocess
import zipfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.usage import Usage, measure

DEPENDENCY_PLUGIN = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1"
COMMONS_CLI = "commons-cli:commons-cli:1.11.0"
# The subjects from Maven Central, each with its tests that compare URLs, which looks up hosts.
CALLING_OUT = {
    COMMONS_CLI: [
        "PatternOptionBuilderTest#testSimplePattern",
        "PatternOptionBuilderTest#testURLPattern",
        "TypeHandlerTest#testCreateValue",
        "ConverterTests#testUrl",
    ],
    "org.apache.commons:commons-csv:1.14.1": [],
}


def fetch(artifact: str, folder: Path) -> Path:
    """Copies `group:name:version[:type[:classifier]]` from Maven Central."""
    folder = folder / artifact.replace(":", "_")
    folder.mkdir(parents=True)
    options = [f"-Dartifact={artifact}", f"-DoutputDirectory={folder}"]
    subprocess.run(
        ["mvn", "-q", "-B", f"{DEPENDENCY_PLUGIN}:copy", *options], cwd=folder, check=True
    )
    return next(folder.iterdir())


def lay_out(artifact: str, work: Path) -> Path:
    """From its pom, sources and test sources, with the tests that call out disabled."""
    project = work / artifact.split(":")[1]
    project.mkdir()
    shutil.copy(fetch(f"{artifact}:pom", work), project / "pom.xml")
    for part, classifier in (("main", "sources"), ("test", "test-sources")):
        with zipfile.ZipFile(fetch(f"{artifact}:jar:{classifier}", work)) as jar:
            for name in jar.namelist():
                if not name.startswith("META-INF"):
                    kind = "java" if name.endswith(".java") else "resources"
                    jar.extract(name, project / "src" / part / kind)
    for test in CALLING_OUT[artifact]:
        class_name, method = test.split("#")
        file = next(project.rglob(f"{class_name}.java"))
        header = f"void {method}("
        if header not in file.read_text():
            raise SystemExit(f"{test} is not where it is expected")
        file.write_text(
            file.read_text().replace(header, f"@org.junit.jupiter.api.Disabled {header}")
        )
    return project


@dataclass
class Run:
    database: Path
    usage: Usage

    def number(self, sql: str) -> float:
        with closing(sqlite3.connect(self.database)) as connection:
            return float(connection.execute(sql).fetchone()[0] or 0)

    def count(self, condition: str = "1") -> int:
        return int(self.number(f"SELECT count(*) FROM variants WHERE {condition}"))

    def rate(self, condition: str = "1") -> float:
        return self.count(condition) / self.usage.wall


@dataclass
class Subject:
    mutascape: Path
    project: Path
    options: list[str]
    work: Path
    cores: int

    def __post_init__(self) -> None:
        os.environ["MUTASCAPE_CACHE"] = str(self.work / "cache")

    def command(self, name: str, words: list[str]) -> list[str]:
        """For a command that takes the project. Its database is named `name`."""
        database = ["--db", str(self.work / f"{name}.db")]
        return [str(self.mutascape), *words, str(self.project), *self.options, *database]

    def run(self, name: str, words: list[str], cores: int = 0) -> Run:
        log = self.work / f"{name}.log"
        usage = measure(self.command(name, words), log, cores=cores or self.cores)
        return Run(self.work / f"{name}.db", usage)

    def read(self, run: Run, words: list[str]) -> str:
        """The output of a command that takes only a database."""
        command = [str(self.mutascape), *words, "--db", str(run.database)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def build(self) -> dict[str, Any]:
        """The class paths and folders of the built copy, which the peers are given too."""
        description: dict[str, Any] = json.loads(
            next(self.work.glob("cache/projects/*/build.json")).read_text()
        )
        return description
