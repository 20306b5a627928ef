"""Methods, metrics and estimators that live outside the package, named `package.module:Name`.

A config holds names alone, so that it can be stored. A name that the user gives is imported. A name
that comes from a stored run is somebody else's choice of code, and `require_allowed` guards it.
"""

import dataclasses
import inspect
import pkgutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from jaxfair.errors import UserError, require

# What the user of this process has passed or named.
_KNOWN: dict[str, Any] = {}
# The names of those that were passed as objects.
_PASSED: set[str] = set()
# While a stored run's config is decoded: the modules that it may import, and the run.
_STORED: ContextVar[tuple[Collection[str], object] | None] = ContextVar("stored", default=None)


class NotAllowed(UserError):
    """A stored run names code that the user has not allowed."""


def is_plugin(name: str) -> bool:
    """Whether `name` is the user's own, and not one of the package's."""
    return ":" in name


def name_of(target: Any) -> str:
    """The name of a class or a function. It resolves here even if nothing could import it."""
    own = getattr(target, "__qualname__", None) or f"<{type(target).__name__}>"
    if inspect.ismethod(target):
        own = f"<{type(target.__self__).__name__}>.{target.__name__}"
    name = f"{getattr(target, '__module__', type(target).__module__)}:{own}"
    if "<" in name and _KNOWN.get(name, target) != target:
        name += f"-{id(target):x}"  # Lambdas and closures share their names.
    _KNOWN[name] = target
    _PASSED.add(name)
    return name


def short_name(name: str) -> str:
    """What an own metric's section is called: `my_metric` for `package.module:my_metric`."""
    return name.rpartition(":")[2].rpartition(".")[2].partition("-")[0].strip("<>")


def as_passed(name: Any) -> Any:
    """The object that `name_of` called `name`, or else `name` itself. It imports nothing."""
    return _KNOWN[name] if isinstance(name, str) and name in _PASSED else name


def resolve(name: str, kind: str) -> Any:
    """The object called `name`, importing its module. `kind` is what an error calls it."""
    if stored := _STORED.get():
        require_allowed([name], *stored)
    if name not in _KNOWN:
        try:
            _KNOWN[name] = pkgutil.resolve_name(name)
        except (ImportError, AttributeError, ValueError, SyntaxError, TypeError) as error:
            raise UserError(
                f"cannot load the {kind} '{name}' ({error}); write package.module:Name, with the "
                "module installed or on PYTHONPATH"
            ) from error
    return _KNOWN[name]


def subclass(name: str, base: type) -> type:
    """The class called `name`, which must derive from `base`."""
    cls = resolve(name, base.__name__.lower())
    require(
        isinstance(cls, type) and issubclass(cls, base),
        f"'{name}' is not a {base.__name__}; name a subclass of jaxfair.{base.__name__}",
    )
    return cls


def require_dataclass(cls: type) -> None:
    """Refuses a subclass that declares settings, which without `@dataclass` would be lost."""
    for owner in filter(dataclasses.is_dataclass, cls.__mro__):
        annotated = inspect.get_annotations(owner).items()
        declared = [name for name, kind in annotated if "ClassVar" not in str(kind)]
        require(
            "__dataclass_fields__" in vars(owner) or not (declared or "__init__" in vars(owner)),
            f"{owner.__name__} has settings but is no dataclass; put @dataclass(frozen=True) above "
            "it, and declare them as its fields",
        )


def is_allowed(name: str, allowed: Collection[str]) -> bool:
    """Whether a stored run may use `name`: it is ours, in use already, or in an allowed module."""
    module, allowed = name.partition(":")[0], [allowed] if isinstance(allowed, str) else allowed
    inside = (module == package or module.startswith(f"{package}.") for package in allowed)
    return not is_plugin(name) or name in _KNOWN or any(inside)


def require_allowed(names: Iterable[str], allowed: Collection[str], run: object) -> None:
    """Refuses the stored `run` if one of `names` needs a module that the user has not allowed."""
    for name in names:
        if not is_allowed(name, allowed):
            module = name.partition(":")[0]
            raise NotAllowed(
                f"{run} needs '{name}', and importing the module '{module}' would run its code; "
                f"if you trust it, pass --allow-import {module} or allow_imports=['{module}']"
            )


@contextmanager
def importing_only(allowed: Collection[str], run: object) -> Iterator[None]:
    """Makes `resolve` refuse what the stored `run` may not import, however its config names it."""
    token = _STORED.set((allowed, run))
    try:
        yield
    finally:
        _STORED.reset(token)
