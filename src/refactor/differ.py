"""Compiles the Python programs in before/ and after/, and looks for calls on which they differ.

It is a worker of docs/protocol.md, with one request. A sequence is a list of lines of Python, so
a witness is exactly what was run.
"""

# Running the programs, and surviving whatever they raise, is its job. It must run on Python 3.9.
# ruff: noqa: S102, BLE001, FURB161, B905
from __future__ import annotations

import ast
import contextlib
import dataclasses
import difflib
import importlib
import io
import itertools
import os
import random
import re
import resource
import signal
import struct
import sys
import time
import traceback
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

SIDES = (Path("before").resolve(), Path("after").resolve())
QUICK, PATIENT = 0.03, 2.0  # seconds for a call
CONFIRMATIONS = 24
RENAMED = 0.85  # the likeness of one function under two names; short ones are alike by chance
SUITED_SHARE = 0.8  # of calls reuse kinds of argument that have worked; the rest look for more
UNFINISHED = "does not finish"
KINDS = ("int", "int", "float", "str", "str", "bool", "list", "list", "dict", "tuple", "None")


def encode(value: Any) -> bytes:
    """As CBOR."""
    if value is None:
        return b"\xf6"
    if isinstance(value, int):
        return struct.pack(">BQ", 27, value)
    if isinstance(value, str):
        text = value.encode(errors="backslashreplace")
        return struct.pack(">BQ", 0x7B, len(text)) + text
    if isinstance(value, dict):
        parts = itertools.chain.from_iterable(value.items())
        return struct.pack(">BQ", 0xBB, len(value)) + b"".join(map(encode, parts))
    return struct.pack(">BQ", 0x9B, len(value)) + b"".join(map(encode, value))


def decode(stream: BinaryIO) -> Any:
    kind, size = divmod(stream.read(1)[0], 32)
    if size >= 24:
        size = int.from_bytes(stream.read(1 << size - 24), "big")
    if kind == 3:
        return stream.read(size).decode(errors="replace")
    if kind == 4:
        return [decode(stream) for _ in range(size)]
    if kind == 5:
        return {decode(stream): decode(stream) for _ in range(size)}
    return ~size if kind == 1 else size


class OutOfTime(BaseException):
    pass


def interrupt(*_: object) -> None:
    raise OutOfTime


def show(value: Any, depth: int = 0) -> str:
    """Text that is the same in any process. The program's objects are known by their methods."""
    if depth > 5:
        return "..."
    if isinstance(value, dict):
        items = (f"{show(k, depth + 1)}: {show(v, depth + 1)}" for k, v in value.items())
        return "{" + ", ".join(items) + "}"
    if isinstance(value, (set, frozenset)):
        return "{" + ", ".join(sorted(show(it, depth + 1) for it in value)) + "}"
    if isinstance(value, (list, tuple, Iterator)):
        ends = "()" if isinstance(value, tuple) else "[]"
        parts = (show(it, depth + 1) for it in itertools.islice(value, 1000))
        return ends[0] + ", ".join(parts) + ends[1]
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return show(sorted(show(it, depth + 1) for it in vars(value).values()), depth + 1)
    if callable(value) or type(value).__repr__.__qualname__ == "object.__repr__":
        return "an object"
    return scrub(repr(value))


def scrub(text: str) -> str:
    text = re.sub(r'(?m)^  File ".*\n(    .*\n)*', "", text)
    return re.sub(r"<[^<>]* at 0x[0-9a-f]+>", "an object", text)


def describe(error: BaseException) -> str:
    """With its message only if the program wrote that, since Python's hold names."""
    if isinstance(error, SystemExit):
        return f"exits with {error.code or 0!r}"
    frame = traceback.extract_tb(error.__traceback__)[-1]
    own = frame.filename.startswith(tuple(map(str, SIDES)))
    written = own and (frame.line or "").startswith("raise ")
    return f"raises {type(error).__name__}" + (f"\0{scrub(str(error))}" if written else "")


class Side:
    """One version of the program."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.trees: dict[str, ast.Module] = {}
        self.errors: list[dict[str, Any]] = []
        self.loaded: dict[str, Any] = {}
        for file in sorted(root.rglob("*.py")):
            path = file.relative_to(root)
            try:
                tree = ast.parse(file.read_text("utf-8"), str(path))
                compile(tree, str(path), "exec", dont_inherit=True)
                parts = [it for it in path.with_suffix("").parts if it != "__init__"]
                self.trees[".".join(parts)] = tree
            except (SyntaxError, ValueError) as error:
                line, message = getattr(error, "lineno", 0) or 0, getattr(error, "msg", str(error))
                key = type(error).__name__
                self.errors.append(
                    {"file": str(path), "line": line, "key": key, "message": message}
                )

    def run(self, lines: list[str], fresh: bool, limit: float) -> list[dict[str, str]]:
        """What each line did, up to the first that does not finish."""
        if fresh:
            self.loaded = {}
        usual = set(sys.modules)
        sys.modules.update(self.loaded)
        sys.path.insert(0, str(self.root))
        scope: dict[str, Any] = {"load": self.load, "run_as_main": self.run_as_main}
        outcomes = []
        for line in lines:
            loads = re.match(r"(\w+ = load|run_as_main)\(", line)
            outcomes.append(self.perform(line, scope, PATIENT if loads else limit))
            if not outcomes[-1]["result"].startswith("returns") and re.match(r"\w+ = ", line):
                break
            if outcomes[-1]["result"] == UNFINISHED:
                break
        sys.path.remove(str(self.root))
        for name in set(sys.modules) - usual:
            if str(self.root) in repr(getattr(sys.modules[name], "__spec__", name)):
                self.loaded[name] = sys.modules.pop(name)
        return outcomes

    def load(self, name: str) -> Any:
        """A module of the program, even one that is named like one of Python's."""
        file = self.root / (name + ".py")
        if not file.exists() or name not in sys.modules:
            return importlib.import_module(name)
        if getattr(sys.modules[name], "__file__", None) == str(file):
            return sys.modules[name]
        module = type(sys)(name)
        exec(compile(self.trees[name], str(file), "exec", dont_inherit=True), vars(module))
        return module

    def run_as_main(self, name: str) -> None:
        file = str(self.root / (name.replace(".", "/") + ".py"))
        sys.argv = [name]
        code = compile(self.trees[name], file, "exec", dont_inherit=True)
        exec(
            code, {"__name__": "__main__", "__file__": file, "__package__": name.rpartition(".")[0]}
        )

    @staticmethod
    def perform(line: str, scope: dict[str, Any], limit: float) -> dict[str, str]:
        name, expression = re.findall(r"(?s)^(?:(\w+) = )?(.*)", line)[0]
        out, err = io.StringIO(), io.StringIO()
        seen = {"result": UNFINISHED}
        with contextlib.suppress(OutOfTime, MemoryError):
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
                try:
                    signal.setitimer(signal.ITIMER_PROF, limit, limit)
                    signal.setitimer(signal.ITIMER_REAL, 20 * limit, limit)
                    value = eval(expression, scope)
                    if hasattr(value, "__await__"):
                        value = importlib.import_module("asyncio").run(value)
                    scope[name or "_"] = value
                    result = "returns " + ("" if expression.startswith("load(") else show(value))
                except (OutOfTime, MemoryError):
                    raise
                except BaseException as error:
                    result = describe(error)
                finally:
                    signal.setitimer(signal.ITIMER_PROF, 0)
                    signal.setitimer(signal.ITIMER_REAL, 0)
            seen["result"], _, message = (
                result.partition("\0") if result[0:2] == "ra" else (result, "", "")
            )
            if message:
                seen["exception message"] = message
            seen["standard output"] = repr(scrub(out.getvalue()))
            seen["standard error"] = repr(scrub(err.getvalue()))
            for used in re.findall(r"\ba\d+\b", expression):
                if isinstance(scope.get(used), (list, dict, set)):
                    seen[f"argument {used}"] = show(scope[used])
        return seen


def definitions(body: list[ast.stmt], tree: ast.Module, depth: int = 0) -> dict[str, Any]:
    """The functions and classes of a module, or the methods of a class with those it inherits."""
    kinds = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
    found = {it.name: it for it in body if isinstance(it, kinds)}
    classes = {it.name: it for it in tree.body if isinstance(it, ast.ClassDef)}
    for owner in (it for it in classes.values() if it.body is body and depth < 20):
        for base in (classes.get(getattr(it, "id", "")) for it in owner.bases):
            found = {**definitions(base.body, tree, depth + 1), **found} if base else found
    return found


def pair(olds: dict[str, Any], news: dict[str, Any]) -> dict[str, str]:
    """Each name before with its name after: the same, or that of a new definition much like it."""

    def likeness(old: Any, new: Any) -> float:
        if type(old) is not type(new):
            return 0
        if hasattr(old, "args") and len(old.args.args) != len(new.args.args):
            return 0
        words = [
            [
                type(it).__name__
                + repr(getattr(it, "value", "") if isinstance(it, ast.Constant) else "")
                for it in ast.walk(tree)
            ]
            for tree in (old, new)
        ]
        return difflib.SequenceMatcher(None, words[0], words[1], autojunk=False).ratio()

    pairs = {name: name for name in olds if name in news}
    gone, come = sorted(olds.keys() - news.keys()), sorted(news.keys() - olds.keys())
    scored = sorted(((likeness(olds[a], news[b]), a, b) for a in gone for b in come), reverse=True)
    for score, old, new in scored:
        if score >= RENAMED and old not in pairs and new not in pairs.values():
            pairs[old] = new
    return pairs


@dataclasses.dataclass
class Target:
    """A function, or a class with its methods. In lines, «a»b» is a before and b after."""

    module: str
    name: str
    node: Any
    methods: list[Target]
    attributes: list[str]
    #: Kinds of arguments with which the call has returned.
    suits: list[list[str]] = dataclasses.field(default_factory=list)


class Search:
    def __init__(self, sides: list[Side], seed: int) -> None:
        self.sides = sides
        self.random = random.Random(seed)
        self.renames: dict[str, str] = {}
        self.removed: list[str] = []
        self.targets: list[Target] = []
        self.modules = pair(sides[0].trees, sides[1].trees)
        constants = [
            it.value
            for side in sides
            for tree in side.trees.values()
            for it in ast.walk(tree)
            if isinstance(it, ast.Constant)
        ]
        numbers = [it for it in constants if isinstance(it, (int, float)) and abs(it) < 1e30]
        self.numbers = [it + step for it in numbers for step in (-1, 0, 1)] or [0]
        self.texts = [it for it in constants if isinstance(it, str) and len(it) < 60]
        self.texts += ["", " ", "a", "abc", "Hello World", " padded ", "7", "-12", "a,b,c", "é"]
        for old, new in self.modules.items():
            trees = sides[0].trees[old], sides[1].trees[new]
            self.targets += self.find(self.both(old, new), trees[0].body, trees[1].body, trees)
        self.tried: list[tuple[int, Target, list[str]]] = []
        self.varying: set[tuple[str, str]] = set()
        self.driven: set[str] = set()
        self.counts = {"calls": 0, "sequences": 0, "unfinished": 0}
        self.doubt: str | None = None
        self.last: list[dict[str, str]] = []

    def both(self, old: str, new: str) -> str:
        if old != new:
            self.renames[old] = new
        return old if old == new else f"«{old}»{new}»"

    def find(self, module: str, old_body: Any, new_body: Any, trees: Any) -> list[Target]:
        olds, news = definitions(old_body, trees[0]), definitions(new_body, trees[1])
        pairs = pair(olds, news)
        found = []
        for name, node in olds.items():
            if name.startswith("_") and not name.endswith("__"):
                continue
            if name not in pairs:
                self.removed.append(name)
                continue
            other = news[pairs[name]]
            target = Target(module, self.both(name, pairs[name]), node, [], [])
            if isinstance(node, ast.ClassDef) and isinstance(other, ast.ClassDef):
                target.methods = self.find(module, node.body, other.body, trees)
                stored = [
                    {
                        it.attr
                        for it in ast.walk(tree)
                        if isinstance(it, ast.Attribute)
                        and isinstance(it.ctx, ast.Store)
                        and it.attr[0] != "_"
                    }
                    for tree in (node, other)
                ]
                target.attributes = sorted(stored[0]) if stored[0] == stored[1] else []
            found.append(target)
        return found

    def value(self, kind: str, lines: list[str], depth: int = 0) -> str:
        """An expression of a kind, which is a type as an annotation spells it."""
        choose = self.random.choice
        outer, _, inner = kind.partition("[")
        inner = inner[:-1] or choose(("int", "int", "str"))
        size = range(self.random.randrange(5) if depth < 3 else 0)
        if outer == "Optional" or "|" in outer:
            return self.value(
                choose(re.split(r" \| ", kind) if "|" in outer else (inner, "None")), lines, depth
            )
        if outer.lower() in ("list", "sequence", "iterable", "set", "tuple"):
            items = ", ".join(self.value(inner.split(",")[0], lines, depth + 1) for _ in size)
            return (
                f"{outer.lower()}([{items}])" if outer.lower() in ("set", "tuple") else f"[{items}]"
            )
        if outer.lower() in ("dict", "mapping"):
            key, _, held = inner.partition(", ") if ", " in inner else ("str", "", inner)
            items = ", ".join(
                f"{self.value(key, lines, 3)}: {self.value(held, lines, depth + 1)}" for _ in size
            )
            return "{" + items + "}"
        if outer in ("int", "float"):
            number = choose(
                (
                    self.random.randint(-3, 12),
                    self.random.randint(-1, 3),
                    choose(self.numbers),
                    self.random.randint(-200, 2000),
                )
            )
            return repr(int(number) if outer == "int" else number + choose((0.0, 0.5, 0.1)))
        for target in self.targets:
            if (
                on_side(0, target.name) == outer
                and isinstance(target.node, ast.ClassDef)
                and depth < 3
            ):
                return self.construct(target, lines, depth + 1)
        plain = {
            "str": repr(choose(self.texts) + choose(("", "", choose(self.texts)))),
            "None": "None",
            "bool": choose(("True", "False")),
            "bytes": repr(choose(self.texts).encode(errors="ignore")),
            "Callable": "(lambda *given: given[0] if given else 1)",
        }
        return plain.get(outer) or self.value(choose(KINDS), lines, depth + 1)

    def call(
        self, callee: str, target: Target, bound: bool, lines: list[str], depth: int = 0
    ) -> str:
        marks = [getattr(it, "id", "") for it in target.node.decorator_list]
        if "property" in marks or any(
            getattr(it, "attr", "") == "setter" for it in target.node.decorator_list
        ):
            return callee
        if isinstance(target.node, ast.ClassDef):
            hints = [
                it.annotation for it in target.node.body if isinstance(it, ast.AnnAssign) and marks
            ]
        else:
            declared = target.node.args.posonlyargs + target.node.args.args
            declared = declared[
                : len(declared) - self.random.randint(0, len(target.node.args.defaults))
            ]
            hints = [it.annotation for it in declared[bound and "staticmethod" not in marks :]]
        classes = [on_side(0, it.name) for it in self.targets if it.methods]
        usual = self.random.choice(KINDS)
        kinds = [
            ast.unparse(it).strip("'")
            if it
            else self.random.choice((usual, usual, self.random.choice([*KINDS, *classes])))
            for it in hints
        ]
        suited = [it for it in target.suits if len(it) == len(kinds)]
        if suited and self.random.random() < SUITED_SHARE:
            kinds = self.random.choice(suited)
        arguments = [self.value(kind, lines, depth) for kind in kinds]
        for i, argument in enumerate(arguments):
            if argument[0] in "[{" or argument.startswith("set("):
                arguments[i] = f"a{len(lines)}"
                lines.append(f"{arguments[i]} = {argument}")
        self.tried.append((len(lines), target, kinds))
        return f"{callee}({', '.join(arguments)})"

    def construct(self, target: Target, lines: list[str], depth: int = 0) -> str:
        start = next((it for it in target.methods if it.name == "__init__"), target)
        made = self.call(f"load('{target.module}').{target.name}", start, True, lines, depth)
        lines.append(f"v{len(lines)} = {made}")
        return f"v{len(lines) - 1}"

    def sequence(self, target: Target) -> list[str]:
        lines = [f"m = load('{target.module}')"]
        self.tried = []
        if isinstance(target.node, ast.ClassDef):
            receiver = self.construct(target, lines)
            methods = [it for it in target.methods if it.name != "__init__"]
            for method in (
                self.random.choices(methods, k=self.random.randint(1, 5)) if methods else ()
            ):
                lines.append(self.call(f"{receiver}.{method.name}", method, True, lines))
            lines += [f"getattr({receiver}, '{it}', None)" for it in target.attributes]
        else:
            others = [
                it
                for it in self.targets
                if it.module == target.module and not isinstance(it.node, ast.ClassDef)
            ]
            for function in [target, *self.random.choices(others, k=self.random.randrange(3))]:
                lines.append(self.call(f"m.{function.name}", function, False, lines))
        return [it.replace(f"load('{target.module}').", "m.") for it in lines]

    def run(
        self, side: int, lines: list[str], fresh: bool, limit: float = QUICK
    ) -> list[dict[str, str]]:
        return self.sides[side].run([on_side(side, it) for it in lines], fresh, limit)

    def differ(
        self, lines: list[str], fresh: bool, limit: float = QUICK
    ) -> tuple[int, str, list[str]] | None:
        """The first line on which the sides part or cannot go on, the aspect, and both outcomes."""
        self.last = self.run(0, lines, fresh, limit)
        for at, (old, new) in enumerate(zip(self.last, self.run(1, lines, fresh, limit))):
            results = [old["result"], new["result"]]
            deep = "raises RecursionError" in results and re.search(r"\d{3}", " ".join(lines))
            if UNFINISHED in results or deep:
                return at, UNFINISHED, [UNFINISHED] * 2 if deep else results
            for aspect, seen in old.items():
                other = new.get(aspect, seen)
                if (
                    self.in_old_names(seen) != self.in_old_names(other)
                    and (callee(lines[at]), aspect) not in self.varying
                ):
                    return at, aspect, [seen, other]
        return None

    def in_old_names(self, text: str) -> str:
        for old, new in self.renames.items():
            text = re.sub(rf"\b{re.escape(new)}\b", old, text)
        return text

    def attempt(self, lines: list[str], fresh: bool) -> dict[str, Any] | None:
        found = self.differ(lines, fresh)
        agreed = self.last[: found[0]] if found else self.last
        self.counts["sequences"] += 1
        for at, target, kinds in self.tried:
            if at < len(agreed):
                self.counts["calls"] += 1
                if agreed[at]["result"].startswith("returns"):
                    self.driven.add(callee(lines[at]))
                    target.suits += [kinds] if kinds not in target.suits else []
        if not self.tried and not found and agreed[-1]["standard output"] != "''":
            self.counts["calls"] += 1
            self.driven.add(lines[-1])
        if not found:
            return None
        lines = lines[: found[0] + 1]
        limit = PATIENT if found[1] == UNFINISHED else 10 * QUICK
        if found[1] == UNFINISHED:
            self.counts["unfinished"] += 1
            if found[2][0] == found[2][1] or self.doubt or re.search(r"\d{3}", " ".join(lines)):
                return None
        again = self.differ(lines, True, limit)
        if again and again[1] == UNFINISHED and again[2][0] != again[2][1]:
            self.doubt = "only one of the programs finishes within the limits, on: " + on_side(
                0, "; ".join(lines)
            )
        if found[1] == UNFINISHED and (not again or again[1] == UNFINISHED):
            return None
        if (
            again
            and again[1] != UNFINISHED
            and self.is_confirmed(lines[: again[0] + 1], again, limit)
        ):
            return self.witness(lines[: again[0] + 1], again, limit)
        if again or self.run(0, lines, True) != self.run(0, lines, True):
            self.varying.add((callee(lines[-1]), found[1]))
        for side in self.sides:
            side.loaded = {}
        return None

    def is_confirmed(
        self, lines: list[str], found: tuple[int, str, list[str]], limit: float
    ) -> bool:
        sides = (bin(i).count("1") % 2 for i in range(CONFIRMATIONS))
        return all(
            self.run(side, lines, True, limit)[-1].get(found[1]) == found[2][side] for side in sides
        )

    def witness(
        self, lines: list[str], found: tuple[int, str, list[str]], limit: float
    ) -> dict[str, Any]:
        for at in reversed(range(len(lines) - 1)):
            fewer = lines[:at] + lines[at + 1 :]
            if self.differ(fewer, True, limit) == (len(fewer) - 1, *found[1:]):
                lines = fewer
        shown = [
            re.sub(r"^m = load\((.*)\)$", r"m = importlib.import_module(\1)", it) for it in lines
        ]
        shown = [
            re.sub(r"^run_as_main\((.*)\)$", r"runpy.run_module(\1, run_name='__main__')", it)
            for it in shown
        ]
        return {
            "aspect": found[1],
            "test": [],
            "package": "",
            "calls": [on_side(0, it) for it in shown],
            "calls_after": [on_side(1, it) for it in shown],
            "before": found[2][0].removeprefix("returns "),
            "after": found[2][1].removeprefix("returns "),
        }

    def search(self, calls: int) -> dict[str, Any]:
        modules = [self.both(old, new) for old, new in self.modules.items() if old]
        scripts = [[f"m = load('{it}')"] for it in modules] + [
            [f"run_as_main('{it}')"] for it in modules
        ]
        witness = next(filter(None, (self.attempt(lines, True) for lines in scripts)), None)
        deadline = time.monotonic() + 1 + calls / 4000
        for round_ in range(
            calls // 20 * min(10, 1 + len(self.targets) // 8) if self.targets else 0
        ):
            if witness or time.monotonic() > deadline:
                break
            lines = self.sequence(self.targets[round_ % len(self.targets)])
            witness = self.attempt(lines, round_ < 200 or round_ % 20 == 0)
        varying = sorted({on_side(0, name) for name, _ in self.varying})
        edited = any(
            ast.dump(self.sides[0].trees[old]) != ast.dump(self.sides[1].trees[new])
            for old, new in self.modules.items()
        )
        doubt = self.doubt or ("the runs vary by themselves" if varying and edited else None)
        driven = self.driven - {name for name, _ in self.varying}
        gap = "the runs vary by themselves" if varying else "no call of the program before returns"
        return {
            **self.counts,
            "witness": witness,
            "doubt": doubt,
            "gap": None if driven else gap,
            "methods": len(driven),
            "changed": 0,
            "reached": 0,
            "varying": varying,
            "removed": self.removed,
            "renames": [f"{old} is now {new}" for old, new in self.renames.items()],
        }


def on_side(side: int, text: str) -> str:
    return re.sub("«([^«»]*)»([^«»]*)»", lambda names: names[1 + side], text)


def callee(line: str) -> str:
    return re.sub(r"^(\w+ = )?(v\d+\.)?", "", line).partition("(")[0]


def answer(request: dict[str, Any]) -> dict[str, Any]:
    sides = [Side(root) for root in SIDES]
    for index, side in enumerate(sides):
        if side.errors:
            name = request["names"][index]
            return {
                "broken": index,
                "diagnostics": [{**it, "file": name or it["file"]} for it in side.errors],
            }
    return Search(sides, request["seed"]).search(request["calls"])


def main() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))
    warnings.simplefilter("ignore")
    signal.signal(signal.SIGPROF, interrupt)
    signal.signal(signal.SIGALRM, interrupt)
    sys.path.pop(0)
    with open(3, "rb") as down, open(4, "wb") as up:

        def send(message: dict[str, Any]) -> None:
            body = encode(message)
            up.write(struct.pack(">I", len(body)) + body)
            up.flush()

        send({"protocol": 1})
        down.read(4)
        try:
            send(answer(decode(down)))
        except Exception:
            send({"fault": traceback.format_exc()})
    os._exit(0)


if __name__ == "__main__":
    main()
