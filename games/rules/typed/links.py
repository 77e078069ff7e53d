"""Reads the settings that follow the deal in a link, as in `&wrap=false&rules=2`."""

import json
import re
from typing import Final

#: The setting that gives the rules version. Every other one is an option of the game.
RULES_SETTING: Final = "rules"

_SETTING: Final = re.compile(r"&(?:amp;)?([\w-]+)=(\w*)")


def read_link_settings(tail: str) -> dict[str, object]:
    return {name: read_option_value(value) for name, value in _SETTING.findall(tail)}


def read_option_value(text: str) -> object:
    """Reads a value such as `false` or `3`. Anything else stays text, for the game to refuse."""
    plain = text.strip().lower()
    return json.loads(plain) if re.fullmatch(r"true|false|0|[1-9][0-9]{0,8}", plain) else text
