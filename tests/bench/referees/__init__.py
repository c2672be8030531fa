"""Each language's own parser or compiler, called directly. They share no code with fuzzd's.

A referee takes a list of programs. For each it gives INVALID, UNDECIDED, or a value that is
equal for the same program. docs/measurements.md lists what each takes for the same.
"""

from . import c, css, d, elm, markdown, rust, scripts, servers, values, yaml
from .calls import INVALID, UNDECIDED, each

__all__ = ["INVALID", "REFEREES", "UNDECIDED"]

REFEREES = {
    "bash": each(scripts.bash),
    "c": each(lambda text: c.tree(text, "a.c", "-std=gnu2x")),
    "cpp": each(lambda text: c.tree(text, "a.cpp", "-std=gnu++2b")),
    "css": each(css.tree),
    "d": d.trees,
    "elm": each(elm.tree),
    "go": servers.Server(servers.go),
    "java": servers.Server(servers.java),
    "javascript": servers.Server(lambda: servers.node("javascript")),
    "json": each(values.of_json),
    "less": servers.Server(lambda: ["node", servers.HERE / "less.cjs"]),
    "lua": each(scripts.lua),
    "markdown": each(lambda text: markdown.tree(text, REFEREES)),
    "pyi": each(scripts.python),
    "python": each(scripts.python),
    "rust": each(rust.tree),
    "scss": servers.Server(lambda: ["node", servers.HERE / "scss.cjs"]),
    "toml": each(values.of_toml),
    "tsx": servers.Server(lambda: servers.node("tsx")),
    "typescript": servers.Server(lambda: servers.node("typescript")),
    "yaml": each(yaml.events),
}
