"""A lesson's State is a frozen dataclass, and each of its fields is one URL parameter."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields, replace
from typing import Any

from ..errors import InputError
from ..runtime.sessions import Upload
from ..text import _

type Params = Mapping[str, str]

PRIVATE_PREFIX = "_"
"""The browser keeps a parameter whose key has this prefix in the tab, and out of the URL."""


@dataclass(frozen=True)
class Codec[T]:
    read: Callable[[str], T]
    """Parses untrusted text, or raises InputError."""
    write: Callable[[T], str]


@dataclass(frozen=True)
class Parameter:
    key: str
    codec: Codec
    default: str


def param[T](key: str, codec: Codec[T], default: str) -> T:
    """Declare a field of a State. `key` and `default` are written as they are in a URL."""
    value = codec.read(default)
    parameter = Parameter(key, codec, codec.write(value))
    return field(default_factory=lambda: value, metadata={"parameter": parameter})


def get_parameters(state: Any) -> dict[str, Parameter]:
    """The parameters of a State or of its class, by field name."""
    return {spec.name: spec.metadata["parameter"] for spec in fields(state)}


def serialise_state(state: Any) -> dict[str, str]:
    """The parameters that differ from their defaults, by key."""
    return {
        parameter.key: text
        for name, parameter in get_parameters(state).items()
        if (text := parameter.codec.write(getattr(state, name))) != parameter.default
    }


def apply_params[State](state: State, params: Params) -> State:
    """Return `state` with the parameters of these keys parsed from text, or raise InputError."""
    values: dict[str, Any] = {
        name: parameter.codec.read(params[parameter.key])
        for name, parameter in get_parameters(state).items()
        if parameter.key in params
    }
    if len(values) < len(params):
        raise InputError(_("This lesson has no such setting."))
    return replace(state, **values)  # type: ignore[type-var]


def parse_state[State](state_type: type[State], params: Params) -> tuple[State, dict[str, str]]:
    """Parse as much of a link as possible. Also return an error message for each ignored key."""
    state = state_type()
    errors: dict[str, str] = {}
    try:
        return apply_params(state, params), {}
    except InputError:
        # A parameter may be valid only once another is set, so there are two passes.
        for key in [*params, *params]:
            try:
                state = apply_params(state, {key: params[key]})
                errors.pop(key, None)
            except InputError as error:
                errors[key] = str(error)
    return state, errors


def get_uploads(state: Any) -> dict[str, Upload]:
    """The fields of `state` that refer to an upload, by field name."""
    return {name: value for name, value in vars(state).items() if isinstance(value, Upload)}
