"""A run's scalars, as `log.jsonl` and for TensorBoard."""

import json
from contextlib import suppress
from typing import Any

from etils import epath

from jaxfair.runs.folder import RunFolder, is_remote, is_writer
from jaxfair.storage import write_atomically


def read_log(path: epath.Path) -> list[dict[str, Any]]:
    """The lines of a log, less one that a crash cut short."""
    lines = []
    for line in path.read_bytes().splitlines() if path.exists() else ():
        with suppress(ValueError):
            lines.append(json.loads(line))
    return lines


class Log:
    """Continues a log from step `start`. Later lines are dropped, as those steps will run again."""

    def __init__(self, folder: RunFolder, start: int, tensorboard: bool) -> None:
        self._path, self._board = folder.log, None
        if not is_writer():
            return
        kept = (line for line in read_log(self._path) if line["step"] <= start)
        write_atomically(self._path, "".join(json.dumps(line) + "\n" for line in kept))
        if tensorboard:
            from tensorboardX import SummaryWriter

            self._board = SummaryWriter(str(folder.path / "tensorboard"), purge_step=start + 1)

    def write(self, step: int, scalars: dict[str, float]) -> None:
        if not is_writer():
            return
        line = json.dumps({"step": step, **scalars}) + "\n"
        if is_remote(self._path):  # An object store cannot append.
            write_atomically(self._path, self._path.read_text() + line)
        else:
            with self._path.open("a") as file:
                file.write(line)
        if self._board:
            for name, value in scalars.items():
                self._board.add_scalar(name, value, step)

    def close(self) -> None:
        if self._board:
            self._board.close()
