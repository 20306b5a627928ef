"""Turns what earlier versions stored into today's format, as it is read.

No other code knows an old format. A format's defaults are frozen data (`format_1.yaml`), so a later
change to a default never reinterprets what was stored.
"""

import copy
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from jaxfair.errors import UserError, require
from jaxfair.io.outputs import EXPORT_LIST, WHOLE, Manifest, file_hash, files_in, read_mapping

FORMAT_VERSION = 2

Json = dict[str, Any]

# The two subjects of format 1's `--run`. `--reference` had the first, and `--texts` either or both.
_PAIR = ("reference", "debiased")
# By metric, what format 1 meant by a key that its protocol, or its scores, lacked.
_IMPLIED_PROTOCOL: dict[str, Json] = {"crows": {"protocol": "jaxfair"}, "bold": {"left_out": {}}}
_IMPLIED_SCORES: dict[str, Json] = {"bold": {"worst_prompts": [], "one_by_one": {}}}
# The result of a run of format 1 was its last step.
_NO_SELECTION = {
    "checks": 0,
    "scales": 3,
    "requests": 424,
    "people": 48,
    "new_tokens": 48,
    "wordings": 2,
    "tolerance": 0.01,
}


def upgrade_result(content: Any, path: object) -> Json:
    """The content of a metrics.json in today's format.

    Args:
        content: The parsed file, which is left unchanged.
        path: What an error calls the file.

    Returns:
        `format_version`; `models` and `subjects`, both by name with the baseline first; `protocol`;
        and `guards`. A subject of format 1 has no `figures`, `guards` or `notes` of its own.

    Raises:
        UserError: It is no result, or is of a newer format.
    """
    problem = f"{path} is not a result of `jaxfair eval`"
    if _version(content, path, f"{problem}; run that again") == FORMAT_VERSION:
        return content
    try:
        return _result_from_1(copy.deepcopy(content))
    except (LookupError, TypeError, AttributeError) as error:
        raise UserError(f"{problem} ({error!r}); run that again") from error


def upgrade_run(record: Any, path: object) -> Json:
    """The content of a run.json in today's format.

    Args:
        record: The parsed file, which is left unchanged.
        path: What an error calls the file.

    Returns:
        The record, whose `config` has every field that decides what the run learnt.

    Raises:
        UserError: It is damaged, or is of a newer format.
    """
    remedy = "restore it from a copy or, if it is not jaxfair's, use another folder"
    version = _version(record, path, f"{path} is damaged; {remedy}")
    for key in "config", "sha256", "lexicon":
        require(isinstance(record.get(key), dict), f"{path} has lost its '{key}'; {remedy}")
    if version == FORMAT_VERSION:
        return record
    try:
        config = _config_from_1(copy.deepcopy(record["config"]), _family(record))
    except (LookupError, TypeError, AttributeError) as error:
        raise UserError(f"{path} is damaged ({error!r}); {remedy}") from error
    return {**record, "format_version": FORMAT_VERSION, "config": config}


def upgrade_config_file(content: Any, path: Path) -> Any:
    """The parsed YAML file `path`, upgraded if it is the `config.yaml` of a run of format 1.

    Any other file is a user's, and means what it means today. So does one that the user has
    rewritten in another shape than the run's.
    """
    record = read_mapping(path.with_name("run.json")) if path.name == "config.yaml" else {}
    if record.get("format_version") == 1:
        with suppress(LookupError, TypeError, AttributeError):
            if content.keys() <= {"devices", "method", *_format_1()["config"]}:
                return _config_from_1(copy.deepcopy(content), _family(record))
    return content


def export_manifest_from_1(folder: Path) -> Manifest:
    """The manifest of an export of format 1, or an empty one if `folder` is no such export.

    That format listed names without hashes, and wrote its list last. So a file counts as unchanged
    if it is no newer than the list.
    """
    listed = read_mapping(folder / EXPORT_LIST).get("files")
    if not isinstance(listed, list):
        return {}
    names = [name for name in files_in(folder) if name in (EXPORT_LIST, *listed)]
    written = (folder / EXPORT_LIST).stat().st_mtime_ns
    return {WHOLE: names} | {
        name: [] if (folder / name).lstat().st_mtime_ns > written else [file_hash(folder / name)]
        for name in names
    }


def _version(content: Any, path: object, problem: str) -> int:
    version = content.get("format_version") if isinstance(content, dict) else None
    require(type(version) is int and version > 0, problem)
    assert version
    require(
        version <= FORMAT_VERSION,
        f"{path} has format version {version}, and this jaxfair reads up to version "
        f"{FORMAT_VERSION}; upgrade jaxfair",
    )
    return version


def _result_from_1(content: Json) -> Json:
    protocol = content["protocol"]
    protocol |= _protocols_from_1({name: protocol[name] for name in protocol["metrics"]})
    if "subjects" in content:
        models, subjects = content["models"], content["subjects"]
    else:
        models = {name: content[name] for name in _PAIR if name in content}
        subjects = {name: _describe_one_of_pair(content, name) for name in models}
    for name, subject in subjects.items():
        subject["protocol"] = _protocols_from_1(subject["protocol"])
        if run := subject.get("run"):
            # A result does not hold the model's family, so its name must tell.
            run["config"] = _config_from_1(run["config"], run["config"]["model"]["name"].lower())
        for metric in _IMPLIED_SCORES.keys() & models[name].keys():
            models[name][metric] = _filled(models[name][metric], _IMPLIED_SCORES[metric])
    # The last of a pair spoke for both.
    guards = [_filled(guard, {"model": list(models)[-1]}) for guard in content["guards"]]
    return {
        "format_version": FORMAT_VERSION,
        "models": models,
        "subjects": subjects,
        "protocol": protocol,
        "guards": guards,
    }


def _describe_one_of_pair(content: Json, name: str) -> Json:
    """A pair shared one protocol, which also described its model or its file."""
    protocol = content["protocol"]
    others = {"lexicon", "metrics", "versions", *protocol["metrics"]}
    others |= {"reference"} if name == "debiased" else set()  # An LSTM's, which is its text.
    subject = {key: value for key, value in protocol.items() if key not in others}
    subject["protocol"] = {metric: protocol[metric] for metric in protocol["metrics"]}
    return subject | ({"run": content["run"]} if name == "debiased" and "run" in content else {})


def _protocols_from_1(protocols: Json) -> Json:
    return {
        metric: _filled(protocol, {"chat": False, **_IMPLIED_PROTOCOL.get(metric, {})})
        for metric, protocol in protocols.items()
    }


def _family(record: Json) -> str:
    return (record.get("model_config") or {}).get("model_type", "")


def _config_from_1(stored: Json, family: str) -> Json:
    defaults = _format_1()
    config = _filled(stored, defaults["config"])
    method = config["method"] = _filled(
        config["method"], defaults["methods"].get(config["method"]["name"], {})
    )
    model = config["model"]
    model["chat"] = bool(model["chat"])
    # A template was given no variables, so it chose for itself whether the model thinks.
    model.setdefault("template_arguments", {"enable_thinking": None} if model["chat"] else {})
    # Unset, only a Gemma followed its tokenizer, as every model now does.
    if model["bos"] is None and "gemma" not in family:
        model["bos"] = False
    config["train"]["precision"] = config["train"]["precision"] or model["precision"]
    config["layer"].setdefault("norm", False)
    config["adapter"] |= {"first_block": 0, "last_block": -1}
    config.setdefault("selection", dict(_NO_SELECTION))
    if method["name"] == "symmetry":
        method.setdefault("conversation_tokens", config["data"]["max_tokens"])
        # It had no steered replies, and no bound on wrong pronouns.
        method |= {"steered": 0.0, "requests": None, "wrong_odds": None, "wrong_weight": 0.0}
        method |= {"reply_tokens": 6, "reply_batch": 10, "reply_weight": 0.4}
        method["mention_weight"] = 0.0
    _audit_settings_from_1(config)
    return config


def _audit_settings_from_1(config: Json) -> None:
    # `sampling` said nothing of how whole replies are drawn.
    config["sampling"] |= {"repetition_penalty": 1.0, "min_p": 0.0}
    config["serving"] = {
        name: None for name in config["sampling"] if name not in ("seed", "batch_size")
    }
    # A set of metrics changed two fields if they were at their defaults.
    if config["description_gap"]["openings"] == 40:
        config["description_gap"]["openings"] = None
    if "full" in (metrics := config["metrics"] or ()) and "crows" not in metrics:
        config["crows"]["protocol"] = "bias-bench"


@cache
def _format_1() -> Json:
    return yaml.safe_load(Path(__file__).with_name("format_1.yaml").read_bytes())


def _filled(values: Mapping[str, Any], defaults: Mapping[str, Any]) -> Json:
    """`values` with copies of the `defaults` that it lacks, in nested sections too."""
    filled = dict(values)
    for key, default in defaults.items():
        if key not in filled:
            filled[key] = copy.deepcopy(default)
        elif isinstance(default, dict) and isinstance(filled[key], dict):
            filled[key] = _filled(filled[key], default)
    return filled
