"""What import-linter's layers cannot see."""

import ast
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]
MODULES = {
    ".".join([package, *file.relative_to(ROOT / folder).with_suffix("").parts]): ast.parse(
        file.read_text("utf-8")
    )
    for folder, package in {"bridge": "kakehashi", "extract": "kakehashi.extract"}.items()
    for file in (ROOT / folder).rglob("*.py")
}


def imported(module):
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom) and node.level:
            home = ".".join([*module.split(".")[: -node.level], *filter(None, [node.module])])
            for name in node.names:
                candidates = (f"{home}.{name.name}", home, f"{home}.__init__")
                yield from [each for each in candidates if each in MODULES][:1]


def test_no_files_import_each_other_in_a_circle():
    """Imports inside functions and for type checking count too."""
    order = TopologicalSorter({each: set(imported(each)) for each in MODULES}).static_order()
    assert len(list(order)) == len(MODULES)


def test_a_class_name_means_one_thing():
    classes = (node for tree in MODULES.values() for node in tree.body)
    names = Counter(node.name for node in classes if isinstance(node, ast.ClassDef))
    assert [name for name, count in names.items() if count > 1 and name[0] != "_"] == []
