"""Finds the folder of a model: a local one, or a snapshot from the Hugging Face hub."""

from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any

from jaxfair.errors import UserError

# The files without which a cached model would be another. transformers fetches these and its
# tokenizer's, and leaves out others that our patterns match.
_NEEDED = (
    "config.json",
    "generation_config.json",
    "tokenizer_config.json",
    "chat_template.jinja",
    "model.safetensors",
    "model-*.safetensors",
    "adapter_config.json",
    "adapter_model.safetensors",
)


class NoSuchModel(UserError):
    """A name that leads to no model at all."""

    def __init__(self, name: str, reason: str) -> None:
        super().__init__(f"unknown model '{name}': {reason}")
        self.reason = reason


def find_folder(name: str, revision: str | None, patterns: list[str]) -> Path:
    """The folder `name` or, for a hub id, one that holds its files that match `patterns`.

    If the hub cannot supply them, a copy in its cache serves.
    """
    if (local := Path(name).expanduser()).is_dir():
        return local.absolute()
    from huggingface_hub import snapshot_download
    from huggingface_hub.errors import GatedRepoError, HFValidationError, RepositoryNotFoundError
    from huggingface_hub.utils import tqdm

    class LateBar(tqdm):
        """Shows only when there is something to download."""

        def __init__(self, *args: Any, **options: Any) -> None:
            super().__init__(*args, **{**options, "delay": 2.0})

    try:
        return Path(
            snapshot_download(
                name,
                revision=revision,
                allow_patterns=patterns,
                ignore_patterns="*/*",
                tqdm_class=LateBar,
            )
        )
    except Exception as error:  # The hub client raises its HTTP library's errors too.
        needed = [file for file in _NEEDED if any(fnmatch(file, x) for x in patterns)]
        with suppress(OSError, ValueError):
            return Path(
                snapshot_download(
                    name, revision=revision, allow_patterns=needed, local_files_only=True
                )
            )
        causes, log_in = (error, error.__cause__), "log in with `hf auth login`, or set HF_TOKEN"
        if any(isinstance(cause, GatedRepoError) for cause in causes):
            raise UserError(
                f"model '{name}' is gated: ask for access at https://huggingface.co/{name}, and "
                f"then {log_in}"
            ) from error
        if isinstance(error, HFValidationError):
            raise NoSuchModel(name, "it is no folder, and no hub id") from error
        reason = str(error).strip().partition("\n")[0]
        private = any(isinstance(cause, RepositoryNotFoundError) for cause in causes)
        raise NoSuchModel(
            name,
            f"it is not a folder, and the hub did not supply it ({reason})"
            + (f"; if it is private, {log_in}" if private else ""),
        ) from error
