"""Keys that a person typed, turned into a typed value or a message that says what to change."""

from collections.abc import Callable
from difflib import get_close_matches
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect

from arena.engine.errors import Refusal

T = TypeVar("T")

_type_info: Callable[[Any], inspect.Type] = cache(inspect.type_info)

_PLAIN_WORDS = {
    "`float`": "a number",
    "`int`": "a whole number",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "a [section]",
    "Object missing required field": "add the missing key",
    "Expected": "expected",
}


def read_fields(keys: dict[str, Any], kind: type[T], *, strict: bool = True) -> T:
    """Letter case, `_` and `-` make no difference in a key. Unless `strict`, text may stand for a number."""
    try:
        return msgspec.convert(_respell(keys, _type_info(kind), ""), kind, strict=strict)
    except msgspec.ValidationError as error:
        problem, _, place = str(error).replace(" | null`", "`").partition(" - at `$")
        for jargon, words in _PLAIN_WORDS.items():
            problem = problem.replace(jargon, words)
        raise Refusal(f"{place.strip('.`')}: {problem}" if place else problem) from None


def _respell(value: Any, kind: inspect.Type, place: str) -> Any:
    match kind, value:
        case inspect.StructType(), dict():
            return _respell_section(value, kind, place)
        case inspect.ListType() | inspect.VarTupleType(), list():
            return [_respell(item, kind.item_type, f"{place}[{n}]") for n, item in enumerate(value)]
        case inspect.UnionType(types=(only, inspect.NoneType())), _:
            return _respell(value, only, place)
        case inspect.LiteralType(values=choices), _:
            for choice in choices:
                if _plain(str(choice)) == _plain(str(value)):
                    return choice
            raise Refusal(f"{place}: {value!r} is not known; use {' or '.join(map(repr, choices))}")
    return value


def _respell_section(keys: dict[str, Any], kind: inspect.StructType, place: str) -> dict[str, Any]:
    fields = {_plain(field.encode_name): field for field in kind.fields}
    respelt = {}
    for key, value in keys.items():
        where = f"{place}.{key}".lstrip(".")
        field = fields.get(_plain(key))
        if field is None:
            names = [field.encode_name for field in kind.fields]
            raise Refusal(f"{where}: unknown key; use {' or '.join(get_close_matches(key, names) or names)}")
        if field.encode_name in respelt:
            raise Refusal(f"{where}: this key is there twice; remove one")
        respelt[field.encode_name] = _respell(value, field.type, where)
    return respelt


def _plain(key: str) -> str:
    return key.lower().replace("_", "").replace("-", "")
