"""Where the book meets Material: the settings that it cannot honour, and its own assets."""

import posixpath
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.utils.yaml import yaml_load

from attnbook.book import files_under

# The files of docs/assets/styles/ that are joined, in this order, into one request.
STYLES = (
    "colours frame contents search prose blocks code numbers load gallery fullscreen labs "
    "practice page-end print"
)

FEATURES = {
    *("announce.dismiss", "header.autohide", "search.highlight", "toc.follow", "toc.integrate"),
    *("content.action.edit", "content.action.view", "content.footnote.tooltips", "content.lazy"),
    *("content.code.annotate", "content.code.copy", "content.code.select"),
    *("content.tabs.link", "content.tooltips"),
    *("navigation.expand", "navigation.footer", "navigation.indexes", "navigation.path"),
    *("navigation.prune", "navigation.sections", "navigation.top", "navigation.tracking"),
    *("navigation.tabs", "navigation.tabs.sticky"),
}
OTHER_HOST = "it would call another host"
OWN_SEARCH = "the book has a search of its own"
BY_EDITION = "each edition has its own, and ATTNBOOK_LANGUAGE picks the edition"
REFUSED = {
    "docs_dir": BY_EDITION,
    "theme.language": BY_EDITION,
    "theme.locale": BY_EDITION,
    "theme.static_templates": "the 404 page and the sitemap are written once, for both editions",
    "extra.alternate": "the book has a language switch of its own",
    "extra.analytics": OTHER_HOST,
    "extra.version": "the book is published in one version",
}
# The one value of each that works, which is also its default except where mkdocs.yml sets it.
FIXED = {
    "theme.name": ("material", "the book's templates extend Material's"),
    "theme.font": (False, "it would call Google Fonts, so set it to false"),
    "theme.direction": ("ltr", "both languages run from left to right"),
    "use_directory_urls": (True, "the pages' addresses end in a slash"),
}
ADDRESSES = ("theme.logo", "theme.favicon", "extra_css", "extra_javascript", "extra.polyfills")


def check_settings(config: MkDocsConfig) -> None:
    """Stop at a setting that would be ignored, or would break a page."""
    path = Path(config.config_file_path)
    with path.open("rb") as file:  # as written: `config` cannot tell a default from a choice
        written = yaml_load(file)
    for refusals in (_settings(written), _theme(config), _additions(config)):
        for setting, reason in refusals:
            raise PluginError(f"{path.name}: the book cannot honour `{setting}`: {reason}")


def assets(docs: Path, config: MkDocsConfig) -> Iterator[tuple[str, Path | str]]:
    """The address of each file that both editions carry, and the file or its text."""
    sheets = [docs / "assets" / "styles" / f"{name}.css" for name in STYLES.split()]
    yield "assets/book.css", "\n".join(sheet.read_text("utf-8-sig") for sheet in sheets)
    named = {docs / address for address in linked(config)}
    for path in sorted(
        {*files_under(docs / "assets")} - {*sheets} | {*filter(Path.is_file, named)}
    ):
        yield path.relative_to(docs).as_posix(), path


def linked(config: MkDocsConfig) -> dict[str, str]:
    """Each of the site's files that the settings put in every page, with the setting's name."""
    values = {name: _setting(config, name) for name in ADDRESSES}
    addresses = {urlsplit(str(item)): name for name in values for item in _listed(values[name])}
    return {
        posixpath.normpath(unquote(address.path)): name
        for address, name in addresses.items()
        if not address.scheme and not address.path.startswith(("/", "../"))
    }


def _setting(settings: Any, name: str) -> Any:
    for key in name.split("."):
        settings = settings.get(key) if isinstance(settings, Mapping) else None
    return settings


def _settings(written: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    value = partial(_setting, written)
    yield from ((name, reason) for name, reason in REFUSED.items() if value(name) is not None)
    for name, (works, reason) in FIXED.items():
        if value(name) not in (works, None):
            yield name, reason
    for name in ADDRESSES:
        for item in _listed(value(name)):
            if urlsplit(item["path"] if isinstance(item, Mapping) else item).netloc:
                yield name, OTHER_HOST


def _theme(config: MkDocsConfig) -> Iterator[tuple[str, str]]:
    if config.theme.get("font") is not False:
        yield "theme.font", FIXED["theme.font"][1]
    for feature in config.theme.get("features") or []:
        if feature.startswith("navigation.instant"):
            yield feature, "the figures start when a page loads"
        elif feature not in FEATURES:
            yield feature, OWN_SEARCH if feature.startswith("search.") else "no such feature"
    for palette in _listed(config.theme.get("palette")):
        if (scheme := palette.get("scheme", "default")) not in ("default", "slate"):
            yield f"scheme: {scheme}", "the figures have colours for default and slate"


def _additions(config: MkDocsConfig) -> Iterator[tuple[str, str]]:
    for plugin in config.plugins:
        if plugin.removeprefix("material/") == "search":
            yield "plugins: search", OWN_SEARCH
        if plugin.removeprefix("material/") == "social":
            yield "plugins: social", "the book draws a social card of its own"
        if plugin.removeprefix("material/") == "offline":
            yield "plugins: offline", "browsers run the book's scripts only from a server"
    jupyter = config.plugins.get("mkdocs-jupyter")
    for name in ("include_source", "data_files"):
        if jupyter and jupyter.config[name]:
            yield name, "each notebook has a download of its own, which needs no other file"
    options = config.mdx_configs
    if "pymdownx.arithmatex" in config.markdown_extensions:
        yield "pymdownx.arithmatex", "the build already turns $…$ into MathML"
    for fence in options.get("pymdownx.superfences", {}).get("custom_fences", []):
        if fence["class"] == "mermaid":
            yield "custom_fences: mermaid", OTHER_HOST
    if "pymdownx.emoji" in config.markdown_extensions:
        generator = options.get("pymdownx.emoji", {}).get("emoji_generator")
        if not (generator and generator.__module__.startswith("material")):
            yield "pymdownx.emoji", f"without Material's emoji_generator {OTHER_HOST}"


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value] if value else []
