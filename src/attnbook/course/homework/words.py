"""What the sheets, the key and the marks say, by language."""

import tomllib
from importlib.resources import files

WORDS = tomllib.loads((files(__package__) / "words.toml").read_text("utf-8"))
