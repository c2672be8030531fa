"""Unless lanes are named, a run and the daemon use all that suit the target."""

import unittest

from serving import Served
from support import COMMENT_LANES, SYNTAX_LANES
from writing import Writing

# The target declares no range, no directives and no options, and has no coverage.
ALL = {*COMMENT_LANES, *SYNTAX_LANES} - {"range", "directives", "options", "guided"}


class Lanes(Writing, Served):
    def configure(self, more=""):
        super().configure(more + "\n[lane.nesting]\ndepth = 4\n[lane.size]\nbytes = 100\n"
                                 '[daemon]\nsettle = "200ms"\njobs = 1\nmin_free_mb = 1')

    def swept(self):
        return {lane["name"] for target in self.json("status")["targets"]
                for lane in target["lanes"] if lane["probes"] > 0}

    def test_a_run_without_a_budget_has_those_with_an_end(self):
        self.assertTrue(self.sweep(status=0)["complete"])
        self.assertEqual(self.swept(), ALL - {"random"})
        self.assertGreater(self.sweep("--count", "2", status=0)["probes"], 0)
        self.assertEqual(self.swept(), ALL)

    def test_the_daemon_has_them_all(self):
        fuzzd = self.serve()
        fuzzd.wait(lambda: {lane["name"] for lane in (fuzzd.target() or {}).get("lanes", [])
                            if lane["probes"] > 0} == ALL, "every lane has run")
        fuzzd.stop()
        self.assertEqual(self.findings(), [])


if __name__ == "__main__":
    unittest.main()
