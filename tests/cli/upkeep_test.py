"""Looking after a state: retention, backups, upgrades and the doctor."""

import contextlib
import re
import sqlite3
import time
import unittest

from serving import Served, target
from support import ROOT, SAMPLE, TARGET, ids

DAY = 24 * 3600


class Retention(Served):
    def age(self, days):
        self.sql("UPDATE runs SET started_at = started_at - ?1, ended_at = ended_at - ?1,"
                 " active_at = active_at - ?1", days * DAY)
        self.sql("UPDATE activity SET at = at - ? WHERE at > 0", days * DAY)
        self.sql("UPDATE seed_outcomes SET seen_on = seen_on - ?", days)

    def swept_builds(self):
        return [version for version, in self.sql(
            "SELECT DISTINCT version FROM chunks JOIN lanes ON lanes.id = lane JOIN builds"
            " ON builds.id = build JOIN pins ON pins.id = pin ORDER BY version")]

    def test_old_sweeps_are_dropped_and_what_a_finding_needs_is_kept(self):
        self.write("src/clean.c", "int never_in_a_hit;\n")
        self.release("1", "lose-else")
        probes = self.sweep()["probes"]
        for name in ("a.c", "clean.c"):
            (self.dir / "src" / name).unlink()
        self.write("src/b.c", "int b;\n")
        self.release("2", "lose-else")
        probes += self.sweep()["probes"]
        findings, labels = self.findings(), self.labels()
        shown = self.json("repro", labels[0], status=1)

        self.age(29)
        self.once()
        self.assertEqual(self.swept_builds(), ["planted 1", "planted 2"])
        self.age(2)
        fuzzd = self.serve()
        fuzzd.wait(lambda: self.swept_builds() == ["planted 2"], "the old sweep is dropped")
        fuzzd.wait_for("complete")
        self.assertEqual(self.sql("SELECT path FROM seeds WHERE bytes LIKE '%never_in%'"), [])
        self.assertEqual(self.sql("SELECT * FROM activity WHERE at BETWEEN 1 AND ?",
                                  time.time() - 30 * DAY), [])
        self.assertEqual(self.sql("PRAGMA foreign_key_check"), [])

        self.assertEqual((self.findings(), self.labels()), (findings, labels))
        self.assertEqual(self.json("repro", labels[0], status=1), shown)
        self.assertTrue(fuzzd.get("/repro", label=findings[0]["id"])["reproduces"])
        self.assertIn(f'fuzzd_probes_total{{target="planted"}} {probes}\n',
                      fuzzd.fetch("/metrics").body.decode())

    def test_the_daemon_keeps_only_the_latest_builds(self):
        self.configure(targets="keep_pins = 2\n" + TARGET)
        self.release("0")
        fuzzd = self.serve()
        for version in "123":
            fuzzd.wait_for("complete", version=f"planted {int(version) - 1}")
            self.release(version)
        fuzzd.wait_for("complete", version="planted 3")
        pins = fuzzd.get("/pins")["pins"]
        self.assertEqual([pin["version"] for pin in pins], ["planted 2", "planted 3"])
        self.assertEqual(len(fuzzd.get("/pins", all="true")["pins"]), 4)


class Backup(Served):
    def test_req_state_003_a_copy_taken_during_a_sweep_can_be_restored_and_goes_on(self):
        finding = self.find("lose-else")
        self.write("src/b.c", SAMPLE)
        fuzzd = self.serve_held()
        fuzzd.post(f"/findings/{finding['id']}/triage", {"note": "only in the log so far"})
        (self.dir / "restored").mkdir()
        self.fuzzctl("backup", "restored/fuzzd.sqlite")
        self.assertEqual(self.sql("PRAGMA integrity_check", state="restored"), [("ok",)])
        self.assertEqual(self.findings("--state", "restored"), fuzzd.findings())

        self.open_gate()
        fuzzd.wait_for("complete")
        self.once("--state", "restored")
        self.assertEqual(self.labels("--state", "restored"), self.labels())
        self.fuzzctl("repro", finding["id"], "--state", "restored", status=1)

    def test_it_needs_a_state_and_overwrites_nothing(self):
        self.refuses(r"\.fuzzd", "backup", "copy")
        self.assertFalse((self.dir / "copy").exists())
        self.sweep(status=0)
        self.write("copy", "precious")
        self.refuses("exists", "backup", "copy")
        self.assertEqual(self.read("copy"), "precious")


class Upgrade(Served):
    def downgrade(self):
        """Replaces the database by one of the first schema, with the same rows."""
        state = self.dir / ".fuzzd"
        self.sql("VACUUM INTO ?", str(self.dir / "current.sqlite"))
        for file in state.glob("fuzzd.sqlite*"):
            file.unlink()
        with contextlib.closing(sqlite3.connect(state / "fuzzd.sqlite")) as db, db:
            db.executescript((ROOT / "schema/001_initial.sql").read_text())
            db.execute("PRAGMA user_version = 1")
            db.execute("ATTACH ? AS current", [str(self.dir / "current.sqlite")])
            tables = db.execute("SELECT name FROM main.sqlite_master WHERE type = 'table'")
            for table, in tables.fetchall():
                columns = ", ".join("0" if row[1] == "severity" else row[1]
                                    for row in db.execute(f"PRAGMA main.table_info({table})"))
                source = "seed_outcomes" if table == "halves" else table
                db.execute(f"INSERT INTO main.{table} SELECT {columns} FROM current.{source}")

    def everything(self):
        fuzzd = self.serve("--no-sweep")
        paths = ["/findings", "/findings?sort=hits", "/findings?state=ignored", "/status", "/runs",
                 "/pins", "/coverage", "/metrics"]
        paths += [f"/findings/{name}" for name in ids(fuzzd.findings())]
        replies = {path: fuzzd.fetch(path).body.decode() for path in paths}
        # A count that has gone back to 0 may or may not have a line.
        replies["/metrics"] = re.sub(r"fuzzd_findings\{.* 0\n", "", replies["/metrics"])
        fuzzd.stop()
        return replies

    def test_req_state_001_a_state_of_the_first_schema_is_migrated_whole(self):
        self.build("lose-else", "lose-dangling", "repeat-return")
        self.sweep()
        first, second, third = ids(self.findings())
        self.fuzzctl("merge", first, second)
        self.fuzzctl("ignore", third, "--reason", "by design")
        self.build()
        self.sweep(status=0)
        self.build("lose-else", "lose-dangling", "repeat-return")
        self.sweep()
        # The first schema has none of these.
        self.sql("UPDATE findings SET title = '', novelty = NULL, pattern = '', family = '',"
                 " oddness = 'odd-place'")
        before = self.everything()
        self.downgrade()
        for path, reply in self.everything().items():
            self.assertEqual(reply, before[path], path)
        self.assertEqual(self.sql("PRAGMA user_version"), [(len(list(ROOT.glob("schema/*.sql"))),)])

        posts = []
        self.configure(webhook=self.mock(lambda _, body: posts.append(body) or (200, b"")))
        self.once()
        self.assertEqual(posts, [])
        self.assertEqual(self.sweep()["probes"], 0)


class Doctor(Served):
    def errors(self, *args):
        report = self.json("doctor", *args, status=2)
        self.assertFalse(report["ok"])
        return "\n".join(f"{check['check']}: {check['detail']}" for check in report["checks"]
                         if check["status"] == "error")

    def test_a_sound_project_passes_also_beside_a_daemon(self):
        self.assertTrue(self.json("doctor")["ok"])
        self.serve_held()
        checks = self.json("doctor")["checks"]
        lines = self.fuzzctl("doctor").stdout
        for subject in ("config", "baseline", "state", "planted", "corpus"):
            self.assertIn(subject, " ".join(check["check"] for check in checks))
        for check in checks:
            self.assertRegex(lines, f"(?m)^(ok|warning) +{re.escape(check['check'])} ")

    def test_it_names_every_broken_target(self):
        self.build("reject-all", name="expired")
        self.build(name="empty")
        self.configure(targets=TARGET + target("absent") + target("expired")
                       + target("empty", corpus='["nowhere"]'))
        errors = self.errors()
        for cause in ("absent", "the licence has expired", "nowhere"):
            self.assertIn(cause, errors)
        self.fuzzctl("doctor", "--target", "planted")

    def test_it_names_a_bad_config_baseline_or_state(self):
        for name in ("fuzzd.baseline", ".fuzzd/fuzzd.sqlite", "fuzzd.toml"):
            with self.subTest(name):
                damaged = self.write(name, "not what it should be\n" * 100)
                self.assertIn(damaged.name, self.errors())
                damaged.unlink()

    def test_it_names_a_full_disk(self):
        self.configure(min_free_mb=2_000_000_000)
        self.assertIn("free", self.errors())


if __name__ == "__main__":
    unittest.main()
