"""The webhook hears of each finding once for each time that it opens."""

import json
import unittest

from serving import Served
from support import ids

TRIES = 5


class Webhook(Served):
    def setUp(self):
        super().setUp()
        self.posts = []
        self.failures = 0
        self.url = self.mock(self.answer) + "/hook"
        self.configure(webhook=self.url, retry="20ms")

    def answer(self, path, body):
        self.posts.append(json.loads(body))
        return 200 if path == "/hook" and len(self.posts) > self.failures else 503, b""

    def heard(self, start=0):
        return [(event["event"], event["finding"]["oracle"], event["version"])
                for post in self.posts[start:] for event in post["events"]]

    def test_req_daemon_003_a_running_daemon_tells_of_a_new_and_of_a_reopened_finding(self):
        self.release("1", "lose-else")
        fuzzd = self.serve()
        fuzzd.wait(self.heard, "it tells of the finding")
        self.release("2")
        fuzzd.wait_for("complete", version="planted 2")
        self.release("3", "lose-else")
        fuzzd.wait(lambda: self.heard(1), "it tells of it again")
        self.assertEqual(self.heard(), [("new", "comment-lost", "planted 1"),
                                        ("reopened", "comment-lost", "planted 3")])
        for post in self.posts:
            self.assertEqual(ids([post["events"][0]["finding"]]),
                             ids(fuzzd.findings(shrunk="true")))
            self.assertRegex(post["text"], r"\A.*planted.*\Z")

    def test_req_daemon_003_neither_a_restart_nor_a_new_build_repeats_a_finding(self):
        self.release("1", "lose-else")
        self.once()
        self.once()
        self.release("2", "lose-else", "repeat-return")
        self.once()
        self.assertEqual(self.heard(), [("new", "comment-lost", "planted 1"),
                                        ("new", "comment-duplicated", "planted 2")])

    def test_it_is_not_told_of_what_is_known_ignored_or_merged(self):
        self.build("lose-else", "lose-dangling", "repeat-return", "keep-tab")
        self.sweep("--lane", "whitespace")
        known, ignored, merged, root = self.findings()
        self.fuzzctl("baseline", "add", known["id"])
        self.fuzzctl("ignore", ignored["id"], "--reason", "by design")
        self.fuzzctl("merge", root["id"], merged["id"])
        self.once()
        self.assertEqual(self.heard(), [("new", root["oracle"], "planted 1.0")])

    def test_a_batch_is_sent_again_until_it_is_accepted(self):
        self.failures = 2
        self.build("lose-else")
        self.once()
        self.once()
        self.assertEqual(self.heard(), [("new", "comment-lost", "planted 1.0")] * 3)

    def test_a_batch_is_dropped_after_five_tries_and_the_next_is_sent(self):
        self.failures = TRIES
        self.release("1", "lose-else")
        fuzzd = self.serve()
        fuzzd.wait_for_log(r"webhook.*(drop|giv)")
        self.release("2", "lose-else", "repeat-return")
        fuzzd.wait(lambda: self.heard(TRIES), "it tells of the next finding")
        self.assertEqual(self.heard(), [("new", "comment-lost", "planted 1")] * TRIES
                         + [("new", "comment-duplicated", "planted 2")])

    def test_a_batch_that_waits_for_its_next_try_outlives_a_stop(self):
        self.failures = 1
        self.configure(webhook=self.url, retry="1h")
        self.build("lose-else")
        fuzzd = self.serve()
        fuzzd.wait(self.heard, "it tries")
        fuzzd.stop()
        self.once()
        self.assertEqual(self.heard(), [("new", "comment-lost", "planted 1.0")] * 2)


if __name__ == "__main__":
    unittest.main()
