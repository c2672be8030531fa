"""What a run leaves for a code host: SARIF, and a note when there is nothing to compare."""

import json
import shutil
import unittest

from counting import COUNTED, LOSE_AFTER_ELSE, install_tidy, line_of
from support import Project


def place_of(result):
    [location] = result["locations"]
    place = location["physicalLocation"]
    return place["artifactLocation"]["uri"], place["region"]["startLine"]


class Sarif(Project):
    def sarif(self, *args, status):
        self.fuzzctl("run", "-j1", "--lane=gaps", "--sarif=out.sarif", *args, status=status)
        [run] = json.loads(self.read("out.sarif"))["runs"]
        self.assertLessEqual({one["ruleId"] for one in run.get("results", [])},
                             {rule["id"] for rule in run["tool"]["driver"]["rules"]})
        return run["invocations"][0]["executionSuccessful"], run.get("results")

    def test_a_result_is_at_its_suspect_and_not_in_another_file_of_that_name(self):
        install_tidy(self, LOSE_AFTER_ELSE)
        (self.dir / "my lib").mkdir()
        for name in "tidy.cjs", "worker.cjs":
            shutil.move(self.dir / name, self.dir / "my lib")
        self.write("tidy.cjs", "// Another file.\n")
        self.write("fuzzd.toml", COUNTED.replace('"tidy.', '"my lib/tidy.')
                   .replace('"worker.', '"my lib/worker.'))
        succeeded, [result] = self.sarif(status=1)
        self.assertTrue(succeeded)
        self.assertEqual(place_of(result), (
            "my%20lib/tidy.cjs", line_of(self.read("my lib/tidy.cjs"), LOSE_AFTER_ELSE)))
        self.assertEqual(list(result["partialFingerprints"].values()), [self.findings()[0]["id"]])

    def test_without_suspects_it_is_at_the_config_and_a_stale_entry_at_its_line(self):
        self.build("lose-else")
        self.assertEqual([place_of(one) for one in self.sarif(status=1)[1]], [("fuzzd.toml", 1)])
        self.fuzzctl("baseline", "update")
        self.assertEqual(self.sarif(status=0), (True, []))
        self.build()
        [stale] = self.sarif(status=1)[1]
        line = line_of(self.read("fuzzd.baseline"), self.findings()[0]["id"])
        self.assertEqual((stale["ruleId"], place_of(stale)),
                         ("stale-baseline", ("fuzzd.baseline", line)))

    def test_a_run_that_cannot_start_does_not_say_that_nothing_was_found(self):
        self.assertEqual(self.sarif(status=0), (True, []))
        self.build("reject-all")
        self.assertEqual(self.sarif(status=2), (False, None))

    def test_only_an_unchanged_build_passes_with_a_note(self):
        self.build("lose-else")
        self.build("lose-else", name="old/planted")
        flags = "--against=old/planted", "--only-new", "--summary=summary.md"
        self.assertEqual(self.sarif(*flags, status=2), (False, None))
        self.assertEqual(self.sarif(*flags, "--pass-unchanged", status=0), (True, []))
        self.assertIn("the build is unchanged", self.read("summary.md"))
        self.build("lose-else", "repeat-return")
        succeeded, results = self.sarif(*flags, "--pass-unchanged", status=1)
        self.assertIn("Regression: ", results[0]["message"]["text"])
        self.sarif("--against=missing/planted", "--pass-unchanged", status=2)


if __name__ == "__main__":
    unittest.main()
