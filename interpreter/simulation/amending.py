"""Rules that differ from others in one line of one thing."""

from attrs import evolve

from interpreter.program.model import Definition
from interpreter.project.bundle import Bundle, Folder, RuleFile
from interpreter.project.headers import short_name
from interpreter.runtime import Rules

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "{": "\\{", "}": "\\}"})


def amended(rules: Rules, thing: Definition, field: str, value: str) -> Bundle:
    """With one more pack, which builds on those that have a say in the thing."""
    bundle, title = rules.bundle, f"Trying {field} at {value}"
    packs = dict.fromkeys(one.pack.name for one in thing.authors if one.pack.is_added)
    needs = f" needs {', '.join(map(_quoted, packs))}" if packs else ""
    text = (
        f'pack "{title}" for {short_name(rules.title)}{needs}\n'
        f"change {_quoted(thing.name)}:\n  {field}: {value}\n"
    )
    folder = Folder(title, (RuleFile("pack.rules", text),), title, is_on_disk=False)
    return evolve(bundle, packs=(*bundle.packs, folder))


def _quoted(name: str) -> str:
    return f'"{name.translate(_ESCAPES)}"'
