"""web/openapi.json is checked against real requests and replies."""

import json
import re
import shutil
import unittest
from concurrent.futures import ThreadPoolExecutor, as_completed
from urllib.parse import parse_qs, urlencode

from jsonschema import Draft202012Validator

from counting import COUNTED, LOSE_AFTER_ELSE, install_tidy
from fleeting import SMITH, Fleet
from serving import Served
from support import PATIENCE, ROOT, SAMPLE

DOCUMENT = json.loads((ROOT / "web/openapi.json").read_text())
SCHEMAS = DOCUMENT["components"]["schemas"]
OPERATIONS = {(method.upper(), route): operation for route, methods in DOCUMENT["paths"].items()
              for method, operation in methods.items()}

TOY_PROFILE = 'extends = "c"\nname = "toy"\ngrammar_symbol = "tree_sitter_c"\n'
TOY_SHAPES = '[nesting]\nparens = { in = "int a = @@;", wrap = "(@@)", core = "1" }\n'
TOY_TARGET = '[target.shallow]\nlanguages = ["toy/profile.toml"]\ncommand = ["./shallow"]\n'
OWN_LANE = '[lane.own]\ncommand = ["echo", "int a = {seed};"]\n'
SHALLOW = """\
#!/bin/sh
text=$(cat)
case $text in *"(((((("*) kill -s SEGV $$ ;; esac
printf '%s\\n' "$text"
"""

SUITES = """
[suite.main]
target = "planted"
paths = ["cases"]
tool.absent = { command = ["no-such-verifier"], optional = true }

[suite.empty]
target = "planted"
paths = ["nothing"]
"""
RATCHET = """
[suite.main]
paths = ["cases"]
tool.coverage = { command = ["echo", "81.5"] }
ratchet.coverage = { tool = "coverage", pattern = '([0-9.]+)', keep = "floor" }
"""
REQUIREMENTS = "".join(f"""
[[req]]
id = "REQ-FMT-00{number}"
area = "fmt"
level = "must"
statement = "It formats."
{rest}
""" for number, rest in enumerate(['status = "active"\nmilestone = "1.0"', 'status = "active"',
                                   'status = "planned"'], 1))
PAGE = """\
# Spaces

<!-- fmt id=P1 req=REQ-FMT-002 -->

::: code-group

```c [Before]
int  a;
```

```c [After]
int   a;
```

:::

<!-- fmt id=P2 verifier=absent -->

::: code-group

```c [Before]
int  a;
```

```c [After]
int a;
```

:::
"""


def resolve(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return DOCUMENT["components"][section][name]


def validate(value, schema):
    Draft202012Validator({**schema, "components": DOCUMENT["components"]}).validate(value)


def query_parameters(operation):
    return {one["name"]: one["schema"] for one in map(resolve, operation.get("parameters", []))
            if one["in"] == "query"}


class Documented(Served):
    def setUp(self):
        super().setUp()
        self.seen = set()

    def call(self, status, method, path, body=None, headers=None):
        """Checks a reply against the document, and notes what of it has been exercised."""
        reply = self.fuzzd.expect(status, method, path, body, headers)
        path, _, query = path.partition("?")
        [route] = [route for route in DOCUMENT["paths"] if re.fullmatch(
            re.sub(r"\{\w+\}", "[^/]+", route.replace("{file}", ".+")), path)]
        operation = OPERATIONS[method, route]
        code = str(status) if str(status) in operation["responses"] else "default"
        response = resolve(operation["responses"][code])
        media = "*/*" if "*/*" in response["content"] else reply.headers.get_content_type()
        self.assertIn(media, response["content"], path)
        if media == "application/json":
            validate(reply.json(), response["content"][media]["schema"])
        for name, header in response.get("headers", {}).items():
            if resolve(header).get("required"):
                self.assertIn(name, reply.headers)
        self.seen.add((method, route, code, media))
        if status < 400:
            self.seen.update((method, route, "?", name) for name in parse_qs(query))
            if body is not None:
                validate(body, operation["requestBody"]["content"]["application/json"]["schema"])
        return reply


class OpenApi(Documented):
    def read_everything(self, **examples):
        """Asks each route that lists things, with each parameter and each value of an enum."""
        examples.update(limit=1, offset=1, since="2020-01-31", until=4e9)
        for (method, route), operation in OPERATIONS.items():
            if method == "POST" or "{" in route or route in ("/repro", "/reach"):
                continue
            self.call(200, method, route)
            for name, schema in query_parameters(operation).items():
                choices = ["true", "false"] if schema.get("type") == "boolean" else (
                    resolve(schema).get("enum") or [examples.get(name)])
                for value in filter(None, choices):
                    self.call(200, method, f"{route}?{urlencode({name: value})}")
            if "400" in operation["responses"]:
                self.call(400, method, route + "?colour=red")

    def replay_and_triage(self, findings):
        for finding in findings:
            self.call(200, "GET", f"/findings/{finding['id']}")
            self.call(200, "GET", f"/repro?label={finding['id']}&target=planted")
        first, second, *_ = (finding["id"] for finding in findings)
        for form in query_parameters(OPERATIONS["GET", "/repro"])["format"]["enum"]:
            # A shrunk input that fails alone has no twin.
            self.call(404 if form == "minimal-twin" else 200, "GET",
                      f"/repro?label={first}&format={form}")
        self.call(200, "GET", "/repro?label=a.c[block]@3")
        self.call(200, "GET", f"/findings/{first}?format=text")
        self.call(200, "POST", f"/findings/{first}/replay")
        for body in ({"merge_into": first}, {"unmerge": True}, {"ignore": None, "note": "one"},
                     {"ignore": "by design", "add_note": "two"}):
            self.call(200, "POST", f"/findings/{second}/triage", body)
        for status in 200, 409:
            self.call(status, "POST", f"/findings/{first}/triage", {"note": "new", "old_note": ""})

    def make_mistakes(self, name):
        for path in ("/assets/none.js", "/vendor/none.js", "/findings/none", "/repro?label=none"):
            self.call(404, "GET", path)
        for path in ("/repro", f"/findings/{name}?format=xml"):
            self.call(400, "GET", path)
        for path in (f"/findings/{name}/triage", "/targets/planted/run", "/targets/planted/seen"):
            self.call(400, "POST", path, {"for": "ever"})
        for method, route in OPERATIONS:
            path = re.sub(r"\{\w+\}", "none", route)
            self.call(403, method, path, headers={"Host": "other.invalid"})
            if method == "POST":
                self.call(401, method, path, headers={"Authorization": None})
                self.call(404, method, path, {"note": ""} if "triage" in path else None)

    def crowd_the_replays(self, name):
        """Two of three replays wait at the gate, so the first reply is the refusal of the third."""
        self.fuzzd = self.serve("--no-sweep", LC_PLANTED_GATE=str(self.gate()))
        path = "/repro?label=a.c[block]@3"
        with ThreadPoolExecutor(3) as pool:
            replays = [pool.submit(self.fuzzd.request, "GET", path) for _ in range(3)]
            try:
                self.assertEqual(next(as_completed(replays)).result().status, 429)
                self.call(429, "GET", path)
                self.call(429, "POST", f"/findings/{name}/replay")
                self.call(200, "GET", "/findings")
            finally:
                self.open_gate()
        self.assertEqual(sorted(one.result().status for one in replays), [200, 200, 429])
        self.call(200, "GET", path)

    def read_coverage(self):
        self.call(404, "GET", "/reach")
        self.write("fuzzd.toml", COUNTED)
        install_tidy(self, LOSE_AFTER_ELSE)
        self.sweep()
        for form in "json", "text", "lcov":
            self.call(200, "GET", f"/reach?target=tidy&format={form}")
        self.call(400, "GET", "/reach?format=xml")
        self.call(200, "GET", "/status")
        [finding] = self.call(200, "GET", "/findings?target=tidy").json()["findings"]
        self.assertTrue(finding["suspects"])

    def test_every_documented_reply_and_parameter_is_real(self):
        self.write("src/a.c", SAMPLE)
        self.build("lose-else", "reject-arrow", "settle-question")
        self.configure('timeout = "1h"\ntrace = ["{exe}", "--trace"]', windows=[])
        self.fuzzd = self.serve()
        self.read_everything()
        self.call(202, "POST", "/targets/planted/run", {"for": "10m"})
        self.read_everything()
        self.fuzzd.wait_for("complete")
        self.call(202, "POST", "/targets/planted/stop")

        findings = self.fuzzd.findings()
        name = findings[0]["id"]
        self.fuzzctl("baseline", "add", name, "--reason", "reported")
        self.replay_and_triage(findings)
        self.read_everything(target="planted", language="c", lane="gaps", kind="block", q="e",
                             context=findings[0]["context"], hit_language="c",
                             family=findings[0]["family"])
        self.call(200, "POST", "/targets/planted/seen", {"until": 4e9})
        self.call(200, "GET", f"/repro?label={name}&pin=1.0")
        self.call(200, "GET", "/assets/styles/theme.css")
        self.call(200, "GET", "/vendor/htm/LICENSE")
        self.make_mistakes(name)
        self.crowd_the_replays(name)
        for verb in ("run", "stop"):
            self.call(409, "POST", f"/targets/planted/{verb}")
        self.fuzzd = self.serve("--no-sweep")
        shutil.rmtree(self.dir / ".fuzzd/pins")
        (self.dir / "planted").unlink()
        self.assertIn("replay_error", self.call(200, "GET", f"/repro?label={name}").json())
        self.call(409, "GET", f"/repro?label={name}&format=diff")
        self.read_coverage()

        documented = set()
        for key, operation in OPERATIONS.items():
            documented.update((*key, "?", name) for name in query_parameters(operation))
            documented.update((*key, code, media)
                              for code, response in operation["responses"].items()
                              for media in resolve(response)["content"])
        self.assertEqual(self.seen, documented)

    def test_growth_and_a_lane_of_ones_own_are_as_documented(self):
        self.write("toy/profile.toml", TOY_PROFILE)
        self.write("toy/generators.toml", TOY_SHAPES)
        self.script("shallow", SHALLOW)
        self.configure(targets=TOY_TARGET, lanes=OWN_LANE)
        self.sweep(lane="nesting")
        self.fuzzd = self.serve("--no-sweep")
        sweep = self.start("fuzzctl", "run", "-j1", "--lane", "own", "--for", "1h")
        self.fuzzd.wait(lambda: any(lane["name"] == "own" and lane["probes"]
                                    for lane in self.fuzzd.get("/lanes")["lanes"]), "it probes")
        sweep.terminate()
        sweep.wait(PATIENCE)

        self.assertEqual(self.call(200, "GET", "/status").json()["lanes"][-1], "own")
        lanes = self.call(200, "GET", "/lanes").json()["lanes"]
        self.assertEqual({lane["name"]: lane["endless"] for lane in lanes},
                         {"own": True, "nesting": False})
        self.assertEqual(self.call(200, "GET", "/findings?lane=own").json()["total"], 0)
        [finding] = self.call(200, "GET", "/findings?lane=nesting").json()["findings"]
        self.assertEqual(min(row["size"] for row in finding["growth"]["rows"] if row["failure"]), 6)
        self.call(200, "GET", f"/repro?label={finding['id']}")

    def test_the_results_of_suites_are_as_documented(self):
        self.env.pop("CI", None)
        self.write("cases/req_fmt_001_spaces.dirty.c", "int  a;\n")
        self.write("cases/req_fmt_001_spaces.formatted.c", "int a;\n")
        self.write("cases/page.md", PAGE)
        self.write("cases/requirements.toml", REQUIREMENTS)
        self.write("nothing/notes.txt", "")
        self.configure(SUITES)
        for version in ("1.0", "2.0"):
            self.release(version)
            self.once()
        self.fuzzd = self.serve("--no-sweep")

        suites = self.call(200, "GET", "/conformance?target=planted").json()["suites"]
        empty, main = sorted(suites, key=lambda suite: suite["suite"])
        self.assertIsNone(empty["latest"])
        self.assertTrue(empty["runs"][0]["error"])
        self.assertEqual([(run["version"], run["failing"]) for run in main["runs"]],
                         [(f"planted {version}", ["page.md#spaces:P1"])
                          for version in ("2.0", "1.0")])
        report = main["latest"]
        self.assertEqual(sorted(case["status"] for case in report["cases"]),
                         ["fail", "pass", "skip"])
        self.assertEqual([one["result"] for one in report["requirements"]],
                         ["pass", "fail", "none"])
        self.assertIn("requirements", [problem["gate"] for problem in report["problems"]])
        self.assertEqual(self.call(200, "GET", "/conformance?target=other").json(), {"suites": []})

    def test_a_report_with_ratchets_and_blessings_is_as_documented(self):
        """The daemon's own reports have neither."""
        self.write("cases/spaces.dirty.c", "int  a;\n")
        self.write("cases/spaces.formatted.c", "int   a;\n")
        self.configure(RATCHET)
        report = self.json("conform", "--bless", status=1)
        validate(report, SCHEMAS["SuiteReport"])
        self.assertEqual([len(report[key]) for key in ("ratchets", "blessed")], [1, 1])

    def test_the_webhook_gets_what_is_documented(self):
        posts = []
        self.configure(webhook=self.mock(lambda _, body: posts.append(body) or (200, b"")))
        self.build("lose-else")
        self.once()
        [post] = posts
        content = DOCUMENT["webhooks"]["findings"]["post"]["requestBody"]["content"]
        validate(json.loads(post), content["application/json"]["schema"])

    def test_it_is_served_and_names_every_oracle_and_lane(self):
        fuzzd = self.serve("--no-sweep")
        self.assertEqual(fuzzd.get("/openapi.json"), DOCUMENT)
        status = fuzzd.get("/status")
        self.assertEqual(status["oracles"], SCHEMAS["Oracle"]["enum"])
        self.assertEqual(status["lanes"], SCHEMAS["LaneName"]["examples"])

    def test_its_schemas_are_valid_and_allow_no_other_keys(self):
        for name, schema in SCHEMAS.items():
            Draft202012Validator.check_schema(schema)
            if "properties" in schema:
                self.assertIs(schema["additionalProperties"], False, name)


class ManyMachines(Documented, Fleet):
    def test_workers_and_chunks_that_are_set_aside_are_as_documented(self):
        self.broker.start()
        self.fuzzd = self.serve("--no-sweep")
        # It is one chunk, which each worker dies with.
        self.script("smith", '#!/bin/sh\necho "int a; /* fz0 */"\n')
        self.configure(SMITH)
        run = self.coordinator("--lane", "smith", "--count", "1")
        for _ in range(3):
            worker = self.worker(limit=0)
            self.wait(worker.is_held, "it probes", worker, run)
            self.call(200, "GET", "/status")
            worker.kill()
        self.worker()
        self.wait(lambda: not run.is_up(), "the run ends")

        [target] = self.call(200, "GET", "/status").json()["targets"]
        self.assertEqual({worker["state"] for worker in target["workers"]}, {"lost", "idle"})
        self.assertEqual([chunk["lane"] for chunk in target["set_aside"]], ["smith"])
        for path in ("/lanes", "/runs"):
            self.call(200, "GET", path)


if __name__ == "__main__":
    unittest.main()
