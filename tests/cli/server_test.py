"""The API's replies, for a state that fuzzctl has swept."""

import shutil
import unittest
from datetime import datetime, timedelta, timezone
from urllib.parse import quote

from prometheus_client.parser import text_string_to_metric_families

from serving import Served, target
from support import ROOT, SMALL, TARGET, ids


class Server(Served):
    def setUp(self):
        super().setUp()
        self.fuzzd = self.serve("--no-sweep")


class Basics(Server):
    def test_it_answers_as_the_command_line_does_once_there_is_a_state(self):
        self.assertEqual(self.fuzzd.get("/healthz"), {"status": "ok"})
        self.assertEqual(self.fuzzd.get("/findings")["total"], 0)
        lost, repeated = self.find_two()
        self.fuzzctl("baseline", "add", repeated["id"], "--reason", "reported")
        self.assertEqual(self.fuzzd.findings(), self.findings())
        for command in (["status"], ["pins"], ["baseline"], ["findings", lost["id"]]):
            self.assertEqual(self.fuzzd.get("/" + "/".join(command)), self.json(*command))
        for command in (["status"], ["pins"], ["baseline"], ["findings", lost["id"]], ["findings"]):
            self.assertEqual(self.fuzzd.fetch("/" + "/".join(command), format="text").body.decode(),
                             self.fuzzctl(*command).stdout)

    def test_errors_are_json(self):
        self.find("lose-else")
        for path, status, cause in [("/repro", 400, "label"),
                                    ("/repro?label=b.c[block]@3", 404, "unknown label"),
                                    ("/findings/0123456789", 404, "no finding"),
                                    ("/findings/%ff", 404, "no finding"),
                                    ("/findings?oracle=slow", 400, "no oracle"),
                                    ("/findings?state=shut", 400, "shut"),
                                    ("/findings?sort=colour", 400, "colour"),
                                    ("/findings?shrunk=maybe", 400, "shrunk"),
                                    ("/findings?since=yesterday", 400, "since"),
                                    ("/findings?limit=1001", 400, "limit"),
                                    ("/findings?limit=5x", 400, "limit"),
                                    ("/findings?offset=-1", 400, "offset"),
                                    ("/findings?format=xml", 400, "format"),
                                    ("/findings?orcale=crash", 400, "orcale"),
                                    ("/targets/planted/run", 405, "POST"),
                                    ("/nothing", 404, "route")]:
            with self.subTest(path):
                self.assertIn(cause, self.fuzzd.get(path, status)["error"])
        for method in ("POST", "PUT", "DELETE"):
            self.assertIn("GET", self.fuzzd.expect(405, method, "/findings").json()["error"])

    def test_the_dashboard_is_served_with_its_media_types(self):
        for path, name, media in [("/", "index.html", "text/html"),
                                  ("/assets/app.js", "app.js", "text/javascript"),
                                  ("/assets/styles/theme.css", "styles/theme.css", "text/css")]:
            reply = self.fuzzd.fetch(path)
            self.assertEqual(reply.headers.get_content_type(), media)
            self.assertEqual(reply.body, (ROOT / "web" / name).read_bytes())

    def test_a_damaged_state_is_unhealthy(self):
        self.sweep(status=0)
        for file in self.dir.glob(".fuzzd/fuzzd.sqlite*"):
            file.unlink()
        self.write(".fuzzd/fuzzd.sqlite", "not a database\n" * 100)
        self.assertIn("fuzzd.sqlite", self.fuzzd.get("/healthz", 500)["error"])
        done = self.execute("fuzzd", "--listen", "127.0.0.1:0")
        self.assertEqual(done.returncode, 2)
        self.assertIn("fuzzd.sqlite", done.stderr)

    def test_an_address_that_it_cannot_use_is_refused(self):
        for address, cause in [(f"127.0.0.1:{self.fuzzd.port}", "in use"),
                               ("127.0.0.1", "HOST:PORT")]:
            done = self.execute("fuzzd", "--no-sweep", "--listen", address)
            self.assertEqual(done.returncode, 2)
            self.assertIn(cause, done.stderr)


class Lists(Server):
    def setUp(self):
        super().setUp()
        self.configure(targets=TARGET + target("other"))
        self.build("lose-else", "repeat-return")
        self.build("keep-tab", name="other")
        self.first = self.sweep("--target", "planted")
        self.second = self.sweep("--target", "other", lane="whitespace")
        self.lost, self.repeated, self.tab = self.findings()

    def selects(self, expected, **query):
        with self.subTest(**query):
            page = self.fuzzd.get("/findings", **query)
            self.assertEqual((page["total"], ids(page["findings"])), (len(expected), ids(expected)))

    def test_filters(self):
        lost, repeated, tab = self.lost, self.repeated, self.tab
        self.fuzzctl("note", repeated["id"], "50% sure")
        self.selects([tab], target="other")
        self.selects([repeated], oracle="comment-duplicated")
        self.selects([], oracle="comment-duplicated", target="other")
        self.selects([lost, repeated], lane="gaps")
        self.selects([lost, repeated, tab], language="c", shrunk="true")
        self.selects([], language="go")
        self.selects([], shrunk="false")
        self.selects([lost], q="ELSE")
        self.selects([repeated], q="%")
        self.selects([], q="' OR 1 --")

        opened = tab["opened_at"]
        self.selects([tab], since=opened)
        self.selects([lost, repeated], until=opened)
        between = (opened + max(lost["opened_at"], repeated["opened_at"])) / 2
        moment = datetime.fromtimestamp(between, timezone(timedelta(hours=2)))
        self.selects([tab], since=moment.isoformat())
        self.selects([], since=moment.date() + timedelta(days=2))
        self.selects([lost, repeated, tab], until=moment.date() + timedelta(days=2))

        self.fuzzctl("ignore", lost["id"], "--reason", "by design")
        self.fuzzctl("baseline", "add", repeated["id"])
        self.build(name="other")
        self.fuzzctl("recheck", "--target", "other")
        for state, expected in [("ignored", [lost]), ("known", [repeated]), ("open", [repeated]),
                                ("fixed", [tab]), ("reopened", []), ("unconfirmed", [])]:
            self.selects(expected, state=state)

    def test_pages_of_each_order(self):
        findings = [self.lost, self.repeated, self.tab]
        for sort, key in [("severity", findings.index),
                          ("hits", lambda one: (-one["hits"], one["id"])),
                          ("newest", lambda one: -one["opened_at"]),
                          ("size", lambda one: (len(one["minimal"]), one["id"]))]:
            for limit, offset in [(1000, 0), (2, 0), (2, 2), (1, 3), (0, 0)]:
                self.assertEqual(self.fuzzd.get("/findings", sort=sort, limit=limit, offset=offset),
                                 {"total": 3, "limit": limit, "offset": offset, "waiting": 0,
                                  "findings": sorted(findings, key=key)[offset:offset + limit]})

    def test_runs_lanes_and_the_timeline_add_up_to_what_was_swept(self):
        def counts(items):
            return [sum(item[key] for item in items) for key in ("probes", "hits")]

        for query, sweeps in [({}, [self.first, self.second]),
                              ({"target": "other"}, [self.second])]:
            for path, key in [("/runs", "runs"), ("/lanes", "lanes"), ("/timeline", "points")]:
                self.assertEqual(counts(self.fuzzd.get(path, **query)[key]), counts(sweeps), path)
        self.assertEqual(self.fuzzd.get("/timeline")["points"][-1]["open"], 3)
        page = self.fuzzd.get("/runs", limit=1, offset=1)
        self.assertEqual((page["total"], [run["pin"] for run in page["runs"]]),
                         (2, [self.first["pin"]]))

    def test_each_cell_of_the_coverage_map_leads_to_its_findings(self):
        everything = self.fuzzd.get("/coverage", target="planted")["contexts"]
        failing = self.fuzzd.get("/coverage", target="planted", failing="true")["contexts"]
        self.assertEqual(failing, [row for row in everything if "failing" in row["cells"].values()])
        self.assertGreater(len(everything), len(failing))
        reached = set()
        for row in everything:
            for kind, cell in row["cells"].items():
                found = self.fuzzd.findings(target="planted", context=row["context"], kind=kind)
                self.assertEqual(bool(found), cell == "failing", (row["context"], kind))
                reached.update(ids(found))
        self.assertEqual(sorted(reached), ids([self.lost, self.repeated]))
        page = self.fuzzd.get("/coverage", target="planted", q="return", offset=1)
        self.assertEqual(page["contexts"],
                         [row for row in everything if "return" in row["context"]][1:])

    def test_metrics(self):
        self.configure(targets=TARGET + target("other"), windows=[])
        fuzzd = self.serve()
        fuzzd.wait_for("waiting")
        reply = fuzzd.fetch("/metrics")
        self.assertEqual(reply.headers.get_param("version"), "0.0.4")
        families = list(text_string_to_metric_families(reply.body.decode()))
        for family in families:
            self.assertIn(family.type, ("counter", "gauge"), family.name)
            self.assertTrue(family.documentation, family.name)

        def values(name, **labels):
            return [sample.value for family in families for sample in family.samples
                    if sample.name == f"fuzzd_{name}" and labels.items() <= sample.labels.items()]

        self.assertEqual(values("probes_total", target="planted"), [self.first["probes"]])
        self.assertEqual(values("hits_total", target="other"), [self.second["hits"]])
        self.assertEqual(values("findings", target="planted", oracle="comment-lost", state="open"),
                         [1])
        self.assertEqual(sum(values("findings")), 3)
        self.assertEqual(values("unshrunk_findings", target="planted"), [0])
        self.assertEqual(values("lane_progress_ratio", target="planted", lane="gaps"), [1])
        self.assertEqual(values("target_state", target="planted", state="waiting"), [1])
        self.assertEqual(sum(values("target_state", target="planted")), 1)
        self.assertEqual(values("config_ok"), [1])
        self.assertEqual(values("build_info", version=fuzzd.get("/status")["version"]), [1])


class Repro(Server):
    def test_it_replays_a_label_or_an_id(self):
        finding = self.find("lose-else", "--lane", "runs")
        mixed = next(label for label in self.labels() if "+" in label)
        for name in (finding["id"], mixed):
            expected = self.json("repro", name, status=1)
            for safe in ("", "+"):
                reply = self.fuzzd.fetch("/repro?label=" + quote(name, safe=safe))
                self.assertEqual(reply.json(), expected)
                self.assertEqual(reply.headers["Fuzzd-Reproduces"], "true")

    def test_each_format_is_what_the_command_line_prints(self):
        self.write("src/a.c", "// <script>é</script>\r\n" + SMALL)
        name = self.find("lose-else")["id"]
        for form, expected in [("input", self.fuzzctl("repro", name, "--input").stdout),
                               ("minimal", self.fuzzctl("repro", name, "--minimal").stdout),
                               ("twin", self.fuzzctl("repro", name, "--twin").stdout),
                               ("diff", self.json("repro", name, status=1)["diff"]),
                               ("markdown", self.fuzzctl("report", name).stdout),
                               ("text", self.fuzzctl("repro", name, status=1).stdout)]:
            with self.subTest(form):
                reply = self.fuzzd.fetch("/repro", label=name, format=form)
                self.assertEqual(reply.body.decode(), expected)
                self.assertEqual(reply.headers.get_content_type(), "text/plain")
                self.assertEqual(reply.headers["X-Content-Type-Options"], "nosniff")

    def test_only_a_post_stores_what_a_replay_shows(self):
        name = self.find("lose-else")["id"]
        self.release("2")
        self.fuzzctl("pins", "add")
        # As if a sweep had been killed before its recheck.
        self.sql("UPDATE pins SET used_at = (version = 'planted 2')")
        reply = self.fuzzd.fetch("/repro", label=name)
        self.assertEqual(reply.headers["Fuzzd-Reproduces"], "false")
        self.assertEqual((reply.json()["version"], reply.json()["report"]), ("planted 2", None))
        self.fuzzd.get("/repro", 409, label=name, format="markdown")
        self.assertEqual(self.finding(name)["state"], "open")
        self.assertEqual(self.fuzzd.post(f"/findings/{name}/replay")["finding"]["state"], "fixed")
        self.assertEqual(self.finding(name)["history"][-1]["version"], "planted 2")

    def test_the_input_is_there_even_if_the_replay_cannot_run(self):
        finding = self.find("lose-else")
        shutil.rmtree(self.dir / ".fuzzd/pins")
        (self.dir / "planted").unlink()
        shown = self.fuzzd.get("/repro", label=finding["id"])
        self.assertTrue(shown["replay_error"])
        self.assertEqual(shown["finding"], finding)
        self.fuzzd.get("/repro", 409, label=finding["id"], format="diff")
        self.assertEqual(self.fuzzd.fetch("/repro", label=finding["id"], format="minimal").body,
                         finding["minimal"].encode())

    def test_stderr_that_is_not_utf8_stays_text(self):
        self.script("planted", "#!/bin/sh\nplanted --bug=crash-union \"$@\" 2>/dev/null && exit\n"
                               r"printf 'caf\351 \033[2J<script>\n' >&2; exit 70" "\n")
        self.write("src/b.c", "union u { int a; };\n")
        self.sweep("--driver", "process", lane="corpus")
        [finding] = self.fuzzd.findings()
        self.assertIn("caf\ufffd <script>",
                      self.fuzzd.get("/repro", label=finding["id"])["stderr"])
        for path in (f"/repro?label={finding['id']}&format=markdown",
                     f"/repro?label={finding['id']}&format=text",
                     f"/findings/{finding['id']}?format=text"):
            text = self.fuzzd.fetch(path).body.decode()
            self.assertIn("caf", text)
            self.assertNotIn("\x1b", text)


class Triage(Server):
    def setUp(self):
        super().setUp()
        self.lost, self.repeated = self.find_two()

    def triage(self, finding, status=200, **body):
        return self.fuzzd.post(f"/findings/{finding['id']}/triage", body, status)

    def test_ignore_and_notes(self):
        reply = self.triage(self.lost, ignore="by design", note="one")
        self.assertEqual(reply, self.finding(self.lost["id"]))
        self.assertEqual((reply["state"], reply["reason"]), ("ignored", "by design"))
        reply = self.triage(self.lost, add_note="two")
        self.assertEqual((reply["state"], reply["note"]), ("ignored", "one\ntwo"))
        self.triage(self.lost, ignore=None, note="")
        self.assertEqual(self.findings(), [self.lost | {"new": False}, self.repeated])

    def test_a_note_on_a_merged_finding_leaves_that_of_its_parent(self):
        self.triage(self.lost, note="parent")
        self.triage(self.repeated, merge_into=self.lost["id"])
        self.assertEqual(self.triage(self.repeated, note="child")["note"], "child")
        self.assertEqual(self.json("note", self.repeated["id"], "--clear")["note"], "")
        self.assertEqual(self.finding(self.lost["id"])["note"], "parent")

    def test_a_note_that_has_changed_since_it_was_read_is_not_replaced(self):
        self.fuzzctl("note", self.lost["id"], b"newer \xff")
        self.triage(self.lost, 409, note="mine", old_note="", ignore="by design")
        stored = self.finding(self.lost["id"])
        self.assertEqual((stored["note"], stored["state"]), ("newer \ufffd", "open"))
        self.triage(self.lost, 400, old_note="")
        reply = self.triage(self.lost, note="mine", old_note=stored["note"])
        self.assertEqual(reply["note"], "mine")

    def test_merge_and_unmerge(self):
        self.triage(self.repeated, merge_into=self.lost["id"])
        [root] = self.fuzzd.findings()
        self.assertEqual((root["merged"], root["hits"]),
                         ([self.repeated["id"]], self.lost["hits"] + self.repeated["hits"]))
        self.triage(self.repeated, unmerge=True)
        self.assertEqual(self.fuzzd.findings(),
                         [one | {"new": False} for one in (self.lost, self.repeated)])

    def test_a_merged_finding_is_in_the_lanes_of_its_parts(self):
        self.build("lose-else", "repeat-return", "keep-tab")
        self.sweep(lane="whitespace")
        [tab] = self.fuzzd.findings(lane="whitespace")
        for change, owner in [({"merge_into": self.lost["id"]}, self.lost),
                              ({"unmerge": True}, tab)]:
            self.triage(tab, **change)
            page = self.fuzzd.get("/findings", lane="whitespace")
            self.assertEqual((page["total"], page["findings"][0]["id"]), (1, owner["id"]))

    def test_a_bad_request_changes_nothing(self):
        for status, body in [(400, {"notes": "x"}), (400, {"ignore": " "}), (400, {"ignore": 1}),
                             (400, {"merge_into": self.lost["id"]}),
                             (404, {"merge_into": "0123456789"})]:
            with self.subTest(body):
                self.triage(self.lost, status, note="lost", **body)
        for body in (b"{", b"[]", b'{"note": "\xff"}', b"[" * 60_000):
            self.fuzzd.post(f"/findings/{self.lost['id']}/triage", body, 400)
        self.assertEqual(self.findings(), [self.lost, self.repeated])


if __name__ == "__main__":
    unittest.main()
