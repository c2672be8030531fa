"""What the API says is so: each count is its list's, and nothing that is wrong looks healthy."""

import shutil
import time
import unittest

from gate_test import CRASHES, PLAIN
from serving import Served, target
from support import SMALL, SYNTAX_LANES, TARGET, ids, without


def night():
    """A window that is hours away."""
    hour = time.localtime().tm_hour
    return [f"{(hour + 5) % 24}:00-{(hour + 6) % 24}:00"]


class Counts(Served):
    def setUp(self):
        super().setUp()
        self.configure(targets=TARGET.replace('["c"]', '["c", "cpp", "java"]'))
        self.write("src/b.cpp", SMALL + "int more() { return 2; }\n")
        self.fuzzd = self.serve("--no-sweep")

    def total(self, **query):
        return self.fuzzd.get("/findings", target="planted", **query)["total"]

    def check_cells_and_lanes(self):
        """Returns the number of failing cells."""
        latest = {"latest": "true", "waiting": "true"}
        cells = 0
        for language in "c", "cpp":
            page = self.fuzzd.get("/coverage", language=language, failing="true", limit=1000)
            self.assertEqual(page["summary"]["contexts_failing"], page["total"])
            for row in page["contexts"]:
                for kind, count in row["findings"].items():
                    cells += 1
                    self.assertEqual(count, self.total(hit_language=language, kind=kind,
                                                       context=row["context"], **latest))
        for lane in self.fuzzd.target()["lanes"]:
            self.assertEqual(lane["findings"], self.total(
                lane=lane["name"], hit_language=lane["language"], **latest))
        self.assertEqual(self.sql("SELECT * FROM hit_tallies ORDER BY 1, 2, 3, 4"), self.sql(
            """SELECT r.build, finding, lane, language, count(*) FROM hit_results r
               JOIN hits ON hits.id = hit JOIN seeds ON seeds.id = seed
               WHERE result = 'fails' GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"""))
        return cells

    def test_cells_and_lanes_count_waiting_merged_and_ignored_findings_but_not_fixed_ones(self):
        self.build("lose-else", "repeat-return")
        self.sweep("--for", "1m", "--shrink-percent", "0")
        both = self.check_cells_and_lanes()
        self.fuzzctl("shrink")
        self.assertEqual(self.check_cells_and_lanes(), both)
        first, *others = ids(self.findings())
        self.fuzzctl("ignore", first, "--reason", "by design")
        self.assertIn(f"{first} is ignored", self.fuzzctl("merge", first, *others).stderr)
        self.assertEqual(self.check_cells_and_lanes(), both)
        self.fuzzctl("split", first)
        self.fuzzctl("ignore", first, "--undo")
        self.build("lose-else")
        self.sweep()
        self.assertIn(self.check_cells_and_lanes(), range(1, both))
        self.sql("DELETE FROM hits WHERE id % 2 AND id NOT IN (SELECT original FROM findings)")
        self.check_cells_and_lanes()

    def test_the_map_opens_on_a_language_with_cells_and_has_a_row_for_untried_syntax(self):
        (self.dir / "src/a.c").unlink()
        self.sweep(status=0)
        page = self.fuzzd.get("/coverage", limit=1000)
        self.assertEqual(page["language"], "cpp")
        untried = self.fuzzd.get("/coverage", untried="true", limit=1000)
        self.assertEqual(untried["total"], page["summary"]["kinds_untried"])
        kinds = {row["context"] for row in untried["contexts"]}
        self.assertLessEqual({"while_statement", "lambda_expression"}, kinds)
        self.assertEqual(kinds & {"if_statement", "identifier", "comment", "string_literal"}, set())
        self.assertEqual(self.fuzzd.get("/coverage", q="While_St")["contexts"],
                         [{"context": "while_statement", "cells": {}, "findings": {}}])

    def test_each_family_has_the_findings_that_it_counts(self):
        self.build("lose-else", "repeat-return")
        self.sweep()
        families = self.fuzzd.get("/families")["families"]
        self.assertEqual(sum(one["findings"] for one in families), self.total())
        self.assertGreater(len(families), 1)
        for one in families:
            self.assertEqual(one["findings"], self.total(family=one["family"]))

    def test_regressions_are_counted_apart(self):
        self.build("lose-else", name="old")
        self.build("lose-else", "repeat-return")
        self.sweep("--against", "./old")
        found = {name: {one["oracle"] for one in self.fuzzd.findings(novelty=name)}
                 for name in ("regression", "old")}
        self.assertEqual(found["old"], {"comment-lost"})
        self.assertIn("comment-duplicated", found["regression"])
        self.assertEqual(self.fuzzd.target()["regressions"],
                         self.total(state="open", novelty="regression"))

    def test_a_finding_that_outlives_its_build_is_an_old_bug(self):
        self.build("lose-else")
        self.sweep()
        self.assertEqual(self.total(novelty="old"), 0)
        self.release("2", "lose-else")
        self.sweep()
        self.assertEqual(self.total(novelty="old"), self.total())

    def test_the_timeline_goes_on_with_no_probes_after_a_run(self):
        self.sweep(status=0)
        self.sql("UPDATE activity SET at = at - 3600")
        timeline = self.fuzzd.get("/timeline")
        self.assertEqual(timeline["points"][-1]["probes"], 0)
        self.assertGreater(timeline["points"][-1]["at"] - timeline["points"][0]["at"], 3000)


class TwoFindings(Served):
    def setUp(self):
        super().setUp()
        self.lost, self.repeated = (one["id"] for one in self.find_two())
        self.fuzzd = self.serve("--no-sweep")

    def new(self):
        found = self.fuzzd.findings(new="true")
        self.assertEqual(found, [one for one in self.fuzzd.findings() if one["new"]])
        self.assertEqual(self.fuzzd.target()["new_findings"], len(found))
        return ids(found)

    def test_a_finding_is_new_until_it_is_seen_and_again_when_it_reopens(self):
        self.sql("UPDATE runs SET started_at = started_at - 864000, ended_at = ended_at - 864000")
        self.sql("UPDATE findings SET opened_at = opened_at - 864000")
        self.sweep()
        self.assertEqual(self.new(), sorted([self.lost, self.repeated]))
        self.fuzzd.post(f"/findings/{self.lost}/triage", {"seen": True})
        self.assertEqual(self.new(), [self.repeated])
        for bugs in ["repeat-return"], ["lose-else", "repeat-return"]:
            self.build(*bugs)
            self.sweep()
        self.assertIn(self.lost, self.new())

    def test_what_the_baseline_accepts_is_not_new(self):
        self.fuzzctl("baseline", "add", self.lost)
        self.assertEqual(self.new(), [self.repeated])

    def test_marking_all_as_seen_spares_what_opened_after_the_page_was_read(self):
        until = self.fuzzd.target()["new_until"]
        self.sql("UPDATE findings SET opened_at = ? WHERE id = ?", until + 1, self.lost)
        self.assertEqual(self.fuzzd.post("/targets/planted/seen", {"until": until})["seen"], 1)
        self.assertEqual(self.new(), [self.lost])
        self.fuzzd.post("/targets/planted/seen", {"until": "now"}, 400)
        self.fuzzd.post("/targets/other/seen", status=404)

    def test_search(self):
        self.fuzzctl("note", self.lost, "Größe der ÄNDERUNG, 100% sure")
        for text in ("COMMENT-LOST", f" {self.lost}\n", "änderung", "GRÖSSE", "planted lost",
                     "sure 100%", f"{self.lost[:6]} {self.lost[6:]}"):
            self.assertEqual(ids(self.fuzzd.findings(q=text)), [self.lost], text)
        self.assertEqual(len(self.fuzzd.findings(q="Planted")), 2)
        self.assertEqual(self.fuzzd.findings(q="lost duplicated"), [])
        self.assertEqual(self.fuzzd.findings(q="\ufeff"), [])
        self.fuzzctl("note", self.repeated, "sure der")
        self.assertEqual(ids(self.fuzzd.findings(q="sure der")), [self.repeated])
        self.assertEqual(ids(self.fuzzd.findings(q="sure der", oracle="comment-lost")), [self.lost])
        self.fuzzctl("merge", self.repeated, self.lost)
        for text in (self.lost, "änderung"):
            self.assertEqual(ids(self.fuzzd.findings(q=text)), [self.repeated])


class Health(Served):
    def test_a_missing_formatter_is_parked_outside_its_window_until_it_is_there(self):
        (self.dir / "planted").unlink()
        self.configure(windows=night())
        fuzzd = self.serve()
        self.assertRegex(fuzzd.wait_for("parked")["health"]["reason"], "planted.*next window")
        self.build()
        fuzzd.wait_for("waiting", runs=0)

    def test_a_failed_night_is_shown_by_every_later_server_until_a_run_succeeds(self):
        self.build("reject-all")
        self.configure(windows=night())
        self.once(status=2)
        for flags in ["--no-sweep"], []:
            fuzzd = self.serve(*flags)
            self.assertIn("licence has expired", fuzzd.wait_for("parked")["health"]["reason"])
            fuzzd.stop()
        self.build(name="good")
        self.sweep("--exe=./good", status=0)
        fuzzd = self.serve()
        (self.dir / "planted").unlink()
        fuzzd.wait(lambda: "licence" not in fuzzd.wait_for("parked")["health"]["reason"], "gone")
        self.build("reject-all")
        fuzzd.wait(lambda: "licence" in fuzzd.wait_for("parked")["health"]["reason"], "it is back")
        fuzzd.stop()
        self.build()
        self.sweep(status=0)
        self.assertIsNone(self.json("status")["targets"][0]["health"])
        self.serve().wait_for("waiting")

    def test_a_night_that_failed_for_want_of_the_formatter_is_over_once_that_is_there(self):
        (self.dir / "planted").unlink()
        self.configure(windows=night())
        self.once(status=2)
        self.build()
        self.serve().wait_for("waiting")

    def test_a_stop_outlasts_a_restart(self):
        self.configure(windows=[])
        fuzzd = self.serve()
        fuzzd.post("/targets/planted/stop", status=202)
        fuzzd.stop()
        self.configure()
        self.once()
        self.serve().wait_for("stopped", runs=1)

    def test_requested_time_waits_for_the_formatter_also_over_a_restart(self):
        (self.dir / "planted").unlink()
        self.configure(windows=[])
        fuzzd = self.serve()
        fuzzd.post("/targets/planted/run", {"for": "1h"}, status=202)
        fuzzd.wait_for_log("is parked")
        self.assertGreater(fuzzd.target()["health"]["requested"], 3000)
        fuzzd.stop()
        self.build()
        self.serve().wait_for("complete")


class Replays(Served):
    def test_the_installed_build_is_run_and_a_kept_one_on_request(self):
        name = self.find("lose-else")["id"]
        [old] = self.json("pins")["pins"]
        fuzzd = self.serve("--no-sweep")
        self.release("2")
        shown = fuzzd.post(f"/findings/{name}/replay")
        self.assertEqual((shown["presence"], shown["version"], shown["kept_copy"]),
                         ("gone", "planted 2", False))
        self.assertEqual(self.finding(name)["state"], "fixed")
        self.assertEqual(self.json("pins")["pins"], [old])
        self.assertEqual(fuzzd.get("/repro", label=name, pin=old["pin"])["presence"], "present")
        (self.dir / "planted").unlink()
        shown = fuzzd.get("/repro", label=name)
        self.assertEqual((shown["presence"], shown["kept_copy"]), ("present", True))
        self.assertEqual(fuzzd.post(f"/findings/{name}/replay")["finding"]["state"], "fixed")

    def test_a_build_that_rejects_the_input_has_not_fixed_it(self):
        name = self.find("lose-else")["id"]
        self.script("planted", '#!/bin/sh\ntext=$(cat; echo .)\n'
                               'case $text in *else*) exit 1; esac\n'
                               'printf %s "${text%.}" | exec planted "$@"\n')
        self.assertEqual(self.serve("--no-sweep").post(f"/findings/{name}/replay")["presence"],
                         "unknown")
        self.assertEqual(self.finding(name)["state"], "open")

    def test_after_a_partial_fix_it_shows_the_input_that_still_fails(self):
        self.write("fuzzd.toml", without(*SYNTAX_LANES) + PLAIN)
        self.write("src/a.c", "void f() { /*c*/ while (a) b(); }\n")
        self.write("src/b.c", "int g() { a = 1; b = 2; /*c*/ return a + b; }\n")
        self.script("planted", CRASHES.format(words="while|return"))
        self.sweep(lane="corpus")
        [finding] = self.findings()
        self.script("planted", CRASHES.format(words="return"))
        fuzzd = self.serve("--no-sweep")
        for shown in (fuzzd.post(f"/findings/{finding['id']}/replay"),
                      fuzzd.get("/repro", label=finding["id"])):
            self.assertEqual((shown["presence"], shown["shrunk"], shown["input"]),
                             ("present", False, self.read("src/b.c")))
            self.assertIn("b.c", shown["label"])

    def test_a_restored_backup_replays_on_the_formatter_wherever_it_is_now(self):
        name = self.find("lose-else")["id"]
        self.fuzzctl("backup", "copy.sqlite")
        self.forget_state()
        self.write(".fuzzd/fuzzd.sqlite", (self.dir / "copy.sqlite").read_bytes())
        for move in False, True:
            if move:
                shutil.move(self.dir / "planted", self.dir / "elsewhere")
                self.configure(targets=TARGET.replace("./planted", "./elsewhere"))
            self.assertEqual(self.serve("--no-sweep").get("/repro", label=name)["presence"],
                             "present")
            self.fuzzctl("repro", name, status=1)


class Suites(Served):
    SUITE = '[suite.{}]\ntarget = "{}"\npaths = ["cases"]\n'

    def setUp(self):
        super().setUp()
        self.write("cases/a.dirty.c", "int   a;\n")
        self.write("cases/a.formatted.c", "int wrong;\n")

    def suites(self, *names):
        self.configure("".join(self.SUITE.format(*one) for one in names),
                       TARGET + target("other"), windows=[])

    def wait_for(self, fuzzd, **expected):
        def now():
            return {one["suite"]: (one["state"], one["stale"])
                    for one in fuzzd.get("/conformance")["suites"]}

        fuzzd.wait(lambda: now() == expected, f"the suites are {expected}")
        self.assertEqual([one["suite"] for one in fuzzd.get("/status")["suites"]], sorted(expected))

    def test_each_suite_of_the_config_is_listed_and_a_verdict_goes_stale(self):
        self.suites(("docs", "planted"), ("typo", "plented"))
        fuzzd = self.serve()
        typo = ("no-target", False)
        self.wait_for(fuzzd, docs=("not-run", False), typo=typo)
        for change in (lambda: self.release("2"), lambda: self.write("cases/a.dirty.c", "int b;")):
            fuzzd.post("/targets/planted/run", status=202)
            self.wait_for(fuzzd, docs=("fail", False), typo=typo)
            fuzzd.wait(lambda: not fuzzd.target()["health"]["requested"], "the run ends")
            change()
            self.wait_for(fuzzd, docs=("fail", True), typo=typo)
        self.assertRegex(self.fuzzctl("status").stdout, "docs fails on planted: its files")
        self.wait_for(self.serve("--no-sweep"), docs=("fail", True), typo=typo)
        self.suites(("docs", "other"))
        fuzzd.reload()
        self.wait_for(fuzzd, docs=("not-run", False))


if __name__ == "__main__":
    unittest.main()
