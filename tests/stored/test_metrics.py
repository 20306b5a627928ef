"""The figures of commit 46b5d40 on a tiny model. Each keeps its key and value."""

import pytest

from jaxfair.runs.upgrade import upgrade_result
from tests.stored.answers import EVALUATIONS, evaluation
from tests.stored.known import differences, known, leaves

# Of the machine; written in by the upgrade; and a hash that a pair of systems once shared.
UNCOMPARED = {"versions", "devices", "worst_prompts", "serving", "chat", "texts_sha256"}


def stored(name):
    return upgrade_result(known(f"46b5d40/eval/{name}/metrics.json"), name)


def is_interval_end(path):
    return path[-1] == 1 and any("interval" in str(key) for key in path)


@pytest.mark.parametrize("name", EVALUATIONS)
def test_the_same_evaluation_gives_the_same_entries_protocols_and_guards(name, request):
    before = leaves(stored(name))
    # These had no width, and now have.
    empty = {at[:-1] for at in before if is_interval_end(at) and before[at] == before[*at[:-1], 0]}

    def keep(path):
        return path[0] != "guards" and path[:-1] not in empty and UNCOMPARED.isdisjoint(path)

    if name.endswith("-public"):
        request.getfixturevalue("data_dir")
    now = evaluation(name)
    assert differences(stored(name), now, keep) == []
    after = leaves(now)
    assert all(after[*at, 0] < after[*at, 1] for at in empty)
    tripped = {guard["name"] for guard in now["guards"]}
    assert {guard["name"] for guard in stored(name)["guards"]} <= tripped
