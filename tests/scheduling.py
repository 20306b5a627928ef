"""Hands out whole files to pytest-xdist's workers, from the two ends of one list.

A process keeps what it has traced and imported, so files with the same programs are neighbours. The
slowest are at the ends, and the workers meet among the quickest, where neither waits for long.
"""

from xdist.scheduler import LoadFileScheduling

# A file's place is that of the longest of these that begins its path.
ORDER = [
    *("training/test_same_numbers", "training/", "runs/", "methods/", "pytorch/", "manual/"),
    *("studies/", "lstm/", "losses/", "io/", "", "text/", "exporting/", "cli/", "test_api"),
    *("metrics/", "audit/", "test_docs", "stored/", "test_selftest", "lm/"),
]


def place(path):
    name = path.removeprefix("tests/")
    return ORDER.index(max(filter(name.startswith, ORDER), key=len)), name


class FromBothEnds(LoadFileScheduling):
    def _assign_work_unit(self, node):
        end = max if self.nodes.index(node) % 2 else min
        self.workqueue.move_to_end(end(self.workqueue, key=place), last=False)
        super()._assign_work_unit(node)
