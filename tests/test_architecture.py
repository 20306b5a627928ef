"""The rules of docs/reference/architecture.md, checked on the source."""

import ast
import graphlib
import re
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).parent.parent
MODULES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in sorted((ROOT / "jaxfair").rglob("*.py"))
}


def imports(module):
    """Every module of ours that it imports, inside functions and for type checkers too."""
    found = set()
    for node in ast.walk(ast.parse(MODULES[module].read_text("utf-8"))):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            named = (f"{node.module}.{alias.name}" for alias in node.names)
            found |= {name if name in MODULES else node.module for name in named}
    return found & MODULES.keys()


def mentioning(pattern, *packages):
    inside = [path for name, path in MODULES.items() if name.startswith(packages)]
    assert inside
    return [path.name for path in inside if re.search(pattern, path.read_text("utf-8"))]


def test_no_modules_import_one_another_in_a_circle():
    graph = {module: imports(module) for module in MODULES}
    assert len(list(graphlib.TopologicalSorter(graph).static_order())) == len(MODULES)


def test_a_package_imports_only_from_the_rows_below_its_own():
    table = (
        (ROOT / "docs" / "reference" / "architecture.md")
        .read_text("utf-8")
        .partition("## Packages")[2]
    )
    cells = re.findall(r"^\| (`.*?) \|", table.partition("\n## ")[0], re.M)
    rows = {name: i for i, cell in enumerate(cells) for name in re.findall(r"`([\w.]+)`", cell)}

    def row(module):
        """That of the module itself if it is listed, or else its package's."""
        name = module.removeprefix("jaxfair.")
        return rows[name if name in rows else name.partition(".")[0]]

    for module in MODULES.keys() - {"jaxfair", "jaxfair.__main__"}:
        for other in imports(module):
            assert row(other) >= row(module), f"{module} imports {other}"


def test_no_folder_but_that_of_the_commands_is_crowded():
    folders = Counter(path.parent for path in MODULES.values() if path.parent.name != "cli")
    assert [folder for folder, files in folders.items() if files > 14] == []


def test_the_losses_import_nothing_of_ours():
    assert not mentioning(r"(?m)^\s*(from|import) jaxfair(?!\.losses)", "jaxfair.losses")


def test_text_and_files_need_no_jax():
    assert not mentioning(r"(?m)^\s*(from|import) jax\b", "jaxfair.text", "jaxfair.io")


def test_no_metric_or_method_reaches_into_the_model():
    reach = r"\._?backbone\b|\bmesh\b|\b(end_tokens|eos_token|bos_token)"
    assert not mentioning(reach, "jaxfair.metrics", "jaxfair.methods")


def test_no_metric_handles_tokens():
    reach = r"jaxfair\.lm\.(tokens|words|loading)|(model|setup|baseline)\.tokenizer"
    assert not mentioning(reach, "jaxfair.metrics")


def test_devices_and_hosts_are_asked_about_in_one_place():
    asking = r"jax\.(process_|devices\(|default_backend|distributed)|multihost_utils|mesh\.size"
    assert mentioning(asking, "jaxfair") == ["mesh.py", "sharding.py"]


def test_reporting_knows_no_metric_by_name():
    from jaxfair.metrics.catalogue import METRICS

    assert not mentioning(rf"""["']({"|".join(METRICS)})\b""", "jaxfair.reporting")


def test_no_pattern_repeats_a_group_possessively():
    """Python before 3.11.5, such as Debian 12's, matches `(...)*+` wrongly and raises nothing."""
    assert not mentioning(r"\)(?:[*+?]|\{[\d,]+\})\+", "jaxfair")
