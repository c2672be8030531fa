"""The script that a project writes for itself: one process for each format, in file order."""

import random
import re
import sqlite3
import subprocess
import time

from common import FUZZCTL, Meter


def format_twice(command, text):
    """Returns the output, and whether formatting it again leaves it as it is."""
    first = subprocess.run(command, input=text, capture_output=True)
    second = subprocess.run(command, input=first.stdout, capture_output=True)
    return first.stdout, first.returncode == second.returncode == 0 and (
        first.stdout == second.stdout)


def sample_probes(state, count):
    """Rebuilds probes of the whole files that a run swept, each as often as its share of them."""
    with sqlite3.connect(state / "fuzzd.sqlite") as db:
        seeds = db.execute("""SELECT path, file.hash, CAST(file.bytes AS BLOB), sum(probes)
                              FROM cursors JOIN seeds ON seeds.id = seed
                              JOIN seeds file USING (path) WHERE file.origin = 0
                              GROUP BY file.id ORDER BY file.hash""").fetchall()
    draw = random.Random(1)
    probes = []
    while len(probes) < count:
        path, digest, text, _ = draw.choices(seeds, [seed[3] for seed in seeds])[0]
        for _ in range(100):
            label = f"{path}~{digest[:8]}[block]@{draw.randrange(len(text))}"
            built = subprocess.run([FUZZCTL, "repro", label, "--input", "--state", state],
                                   capture_output=True)
            if built.returncode == 0:  # Otherwise that byte is not in a gap.
                probes.append(built.stdout)
                break
    return probes


def cpu_per_probe(command, probes):
    """Counts only the formatter's processes, and nothing for the script."""
    with Meter() as meter:
        for probe in probes:
            format_twice(command, probe)
    return meter.cpu / len(probes)


def time_to_findings(command, files, wanted, patience):
    """Puts a block and a line comment at each blank. Returns (findings, seconds).

    It is generous: every new pair of characters around a failing comment counts as a finding, and
    nothing is validated or shrunk.
    """
    start = time.monotonic()
    found = set()
    for file in files:
        text = file.read_bytes()
        code = re.sub(rb"/\*.*?\*/|//[^\n]*|\"[^\"\n]*\"|'[^'\n]*'",
                      lambda match: b"x" * len(match[0]), text, flags=re.DOTALL)
        for blank in re.finditer(rb"\S(\s+)(?=(\S))", code):
            at = blank.start(1)
            ends_line = b"\n" in blank[1]
            for comment in [b" /* probe */"] + [b" // probe"] * ends_line:
                output, stable = format_twice(command, text[:at] + comment + text[at:])
                if output and not (stable and output.count(b"probe") == text.count(b"probe") + 1):
                    found.add((blank[0][:1], blank[2]))
                if len(found) == wanted or time.monotonic() - start > patience:
                    return len(found), time.monotonic() - start
    return len(found), time.monotonic() - start
