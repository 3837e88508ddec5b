"""What a release offered stays on offer. To record additions: python tests/test_public_api.py"""

import dataclasses
import inspect
import json
import pkgutil
from importlib import import_module
from pathlib import Path

import typer

import chanson_author
from chanson_author.cli.main import app

ROOT = Path(__file__).parent.parent
RECORD = ROOT / "tests" / "fixtures" / "public-api.json"


def public_objects():
    folders = [f".{m.name}" for m in pkgutil.iter_modules(chanson_author.__path__) if m.ispkg]
    for folder in ["", *folders]:
        module = import_module(f"chanson_author{folder}")
        for name in getattr(module, "__all__", ()):
            yield f"{module.__name__}.{name}", getattr(module, name)


def parameters(function):
    """Each parameter, with its position if it has one; an optional one ends with `=`."""
    return [
        f"{i if p.kind is p.POSITIONAL_OR_KEYWORD else '*'}:{p.name}"
        + "=" * (p.default is not p.empty)
        for i, p in enumerate(inspect.signature(function).parameters.values())
        if not p.name.startswith("_")
    ]


def members(cls):
    fields = dataclasses.fields(cls) if dataclasses.is_dataclass(cls) else ()
    yield from (
        (name, []) for name in [*(f.name for f in fields), *getattr(cls, "model_fields", ())]
    )
    for ancestor in cls.__mro__:
        if ancestor.__module__.startswith("chanson_author"):
            for name, member in vars(ancestor).items():
                is_generated = name == "__init__" and fields
                is_method = inspect.isfunction(member) and not is_generated
                if is_method or isinstance(member, property):
                    yield name, parameters(member) if is_method else []


def commands(command, name="chanson"):
    yield name, [flag for option in command.params for flag in option.opts if flag.startswith("-")]
    for child_name, child in getattr(command, "commands", {}).items():
        yield from commands(child, f"{name} {child_name}")


def offered():
    found = dict(commands(typer.main.get_command(app)))
    for name, thing in public_objects():
        found[name] = parameters(thing) if inspect.isfunction(thing) else []
        for member, arguments in members(thing) if inspect.isclass(thing) else ():
            if member == "__init__" or not member.startswith("_"):
                found.setdefault(f"{thing.__name__}.{member}", arguments)
    return found


def test_all_that_was_offered_still_is():
    now = offered()
    for name, arguments in json.loads(RECORD.read_text(encoding="utf-8")).items():
        assert name in now
        assert [a for a in arguments if a not in now[name] and f"{a}=" not in now[name]] == [], name


def test_every_public_name_is_in_the_manual():
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    assert [
        name for name, _ in public_objects() if f"`{name.rsplit('.', 1)[1]}`" not in manual
    ] == []


if __name__ == "__main__":
    if RECORD.exists():
        test_all_that_was_offered_still_is()
    lines = (
        f"{json.dumps(name)}: {json.dumps(value)}" for name, value in sorted(offered().items())
    )
    RECORD.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
