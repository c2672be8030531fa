"""Real code that other people wrote, from Debian and npm packages."""

import random
import shutil
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

from common import RELEASES, ROOT


def _output(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def _npm_library():
    return (Path(shutil.which("npm")).resolve().parents[1] / "lib").rglob("*.js")


def _packaged(pattern, *packages):
    listed = subprocess.run(["dpkg-query", "-L", *packages], capture_output=True, text=True)
    if listed.returncode != 0:
        sys.exit(f"install {' and '.join(packages)} first")
    return [path for path in map(Path, listed.stdout.splitlines()) if path.match(pattern)]


def _java_library():
    folder = RELEASES / "java"
    if not folder.exists():
        with zipfile.ZipFile(_packaged("src.zip", "openjdk-17-source")[0]) as archive:
            archive.extractall(folder, [one for one in archive.namelist() if "/java/util/" in one])
    return folder.rglob("*.java")


def _unpacked(source, pattern, *packages):
    """Files of packages that are only downloaded, as they are large or depend on many others."""
    download = {"npm": ["npm", "pack"], "debian": ["apt-get", "download"]}[source]
    for package in packages:
        folder = RELEASES / "files" / package / pattern.lstrip("*.")
        if not folder.exists():
            folder.parent.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder.parent) as name:
                subprocess.run([*download, package], cwd=name, check=True, capture_output=True)
                archive, = Path(name).iterdir()
                _extract(archive, pattern, Path(name) / "files")
                (Path(name) / "files").rename(folder)
        yield from folder.rglob(pattern)


def _extract(archive, pattern, folder):
    reader = ["dpkg-deb", "--fsys-tarfile"] if archive.suffix == ".deb" else ["gzip", "-dc"]
    folder.mkdir()
    with (subprocess.Popen([*reader, archive], stdout=subprocess.PIPE) as process,
          tarfile.open(fileobj=process.stdout, mode="r|") as members):
        for index, member in enumerate(members):
            if member.isfile() and (path := Path(member.name)).match(pattern):
                (folder / f"{index}-{path.name}").write_bytes(members.extractfile(member).read())


def _go_library():
    root = Path(_output("go", "env", "GOROOT").strip()) / "src"
    return [path for path in root.resolve().rglob("*.go")
            if "testdata" not in path.parts and not path.name.startswith("z")]


FILES = {
    "bash": lambda: _packaged("completions/*", "bash-completion"),
    "c": lambda: _packaged("*.h", "libc6-dev", "linux-libc-dev"),
    "cpp": lambda: _packaged("*.h", "libabsl-dev"),
    "css": lambda: [*_packaged("*.css", "libjs-jquery-ui"),
                    *_unpacked("npm", "*.css", "tachyons@4.12.0")],
    "d": lambda: _packaged("*.d", "libgphobos-12-dev"),
    "elm": lambda: _unpacked("npm", "*.elm", "elm-review@2.13.5", "elm-analyse@0.16.5",
                             "elm-pages@3.1.3", "elm-land@0.20.1", "elm-test@0.19.1"),
    "go": _go_library,
    "java": _java_library,
    "javascript": _npm_library,
    "json": lambda: (ROOT / ".ci/node_modules").rglob("package.json"),
    "less": lambda: _unpacked("npm", "*.less", "bootstrap@3.4.1", "uikit@3.21.6"),
    "lua": lambda: [*_packaged("5.1/pl/*.lua", "lua-penlight"),
                    *_unpacked("debian", "*.lua", "lua-check", "lua-ldoc", "luarocks",
                               "nmap-common")],
    "markdown": lambda: _unpacked("npm", "*.md", "fastify@4.28.1", "undici@6.19.8", "pino@9.4.0",
                                  "npm@8.19.4"),
    "pyi": lambda: _unpacked("debian", "*.pyi", "python3-typeshed"),
    "python": lambda: [*_packaged("*.py", "libpython3.11-stdlib"),
                       *_unpacked("debian", "*.py", "python3-django")],
    "rust": lambda: [*_packaged("*.rs", "librust-syn-dev", "librust-rayon-dev"),
                     *_unpacked("debian", "*.rs", "librust-tokio-dev")],
    "scss": lambda: _unpacked("npm", "*.scss", "bootstrap@5.3.3", "bulma@1.0.2",
                              "foundation-sites@6.9.0"),
    "toml": lambda: _unpacked("debian", "*.toml", "rust-web-src"),
    "tsx": lambda: _unpacked("npm", "*.tsx", "@blueprintjs/core@5.19.0",
                             "react-native-paper@5.14.5"),
    "typescript": lambda: (ROOT / ".ci/node_modules").rglob("*.ts"),
    "yaml": lambda: _unpacked("debian", "*.yml", "ansible"),
}

# Kept for the audit, so that no rule was written with these in sight.
AUDITED = {
    "bash": ("debian", "*.sh", "dracut-core", "dracut-network"),
    "c": ("debian", "*.c", "libcurl4-doc", "gnulib"),
    "cpp": ("debian", "*.h", "libspdlog-dev", "libtbb-dev"),
    "css": ("npm", "*.css", "purecss@3.0.0", "open-props@1.7.7", "sanitize.css@13.0.0"),
    "d": ("debian", "*.d", "libmir-core-dev", "libphobos2-ldc-shared-dev"),
    "elm": ("npm", "*.elm", "elm-spa@6.0.4", "elm-coverage@0.4.1", "elm-codegen@0.5.3",
            "elm-verify-examples@6.0.3", "elm-doc-preview@5.0.5", "elm-constants@1.0.0",
            "elm-typescript-interop@0.0.17", "elm-i18next-gen@1.1.0"),
    "go": ("debian", "*.go", "golang-github-spf13-cobra-dev", "golang-github-gin-gonic-gin-dev"),
    "java": ("npm", "*.java", "cordova-android@13.0.0", "react-native-svg@15.8.0"),
    "javascript": ("npm", "*.js", "mongoose@8.8.0", "svelte@5.1.9"),
    "json": ("npm", "*.json", "ajv@8.17.1", "cldr-core@46.0.0", "world-countries@5.0.0"),
    "less": ("npm", "*.less", "antd@4.24.16"),
    "lua": ("debian", "*.lua", "neovim-runtime", "prosody"),
    "markdown": ("npm", "*.md", "eslint-plugin-import@2.31.0", "eslint-plugin-jest@28.9.0"),
    "pyi": ("debian", "*.pyi", "python3-numpy"),
    "python": ("debian", "*.py", "python3-rich", "python3-sqlalchemy"),
    "rust": ("debian", "*.rs", "librust-nom-dev", "librust-clap-dev", "librust-itertools-dev"),
    "scss": ("npm", "*.scss", "@picocss/pico@2.0.6", "govuk-frontend@5.7.1"),
    "toml": ("debian", "*.toml", "librust-nom-dev", "librust-clap-dev", "librust-itertools-dev",
             "librust-hyper-dev", "librust-chrono-dev", "librust-rand-dev",
             "librust-regex-dev", "librust-serde-dev", "librust-toml-dev", "librust-url-dev",
             "librust-log-dev", "librust-time-dev", "librust-uuid-dev", "librust-bytes-dev",
             "librust-libc-dev"),
    "tsx": ("npm", "*.tsx", "ra-ui-materialui@5.3.3"),
    "typescript": ("npm", "*.ts", "mobx@6.13.5", "@tanstack/query-core@5.59.20"),
    "yaml": ("debian", "*.yaml", "python3-heat", "python3-magnum"),
}

# For each target: a language, and the command that a project's own script would run.
TARGETS = {
    "clang-format": ("c", ["clang-format", "--assume-filename=a.c", "--style=LLVM"]),
    "prettier": ("javascript", [ROOT / "node_modules/.bin/prettier", "--no-config",
                                "--no-editorconfig", "--stdin-filepath=a.js"]),
    "gofmt": ("go", ["gofmt"]),
}


def sample(target, *args, **options):
    return sample_of(TARGETS[target][0], *args, **options)


def sample_of(language, count, folder, least=2000, most=12000, seed=1, suffix="", audited=False):
    """Copies a seeded sample of real files, of a usual size, into a new folder."""
    pool = _unpacked(*AUDITED[language]) if audited else FILES[language]()
    files = sorted(path for path in pool
                   if path.is_file() and least <= path.stat().st_size <= most
                   and path.read_bytes().isascii())
    random.Random(seed).shuffle(files)
    folder.mkdir(parents=True)
    for index, path in enumerate(files[:count]):
        shutil.copy(path, folder / f"{index}-{path.name}{suffix}")
    return folder
