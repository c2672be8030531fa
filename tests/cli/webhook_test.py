"""The webhook hears of each finding once for each time that it opens."""

import json
import re
import unittest

from serving import Served
from support import TARGET, ids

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


class Chats(Served):
    """Each mock refuses what its service does."""

    def assert_told(self, path, key, accepts, name="planted"):
        told = []

        def answer(_, body):
            if not accepts(message := json.loads(body)):
                return 400, b"{}"
            told.append(message[key])
            return 200, b""

        self.configure(targets=TARGET.replace("target.planted", f'target."{name}"'),
                       webhook=self.mock(answer) + path, retry="1ms")
        self.build("lose-else", "repeat-return")
        self.once()
        self.assertCountEqual(re.findall(r"`(\w{12})`", "".join(told)), ids(self.findings()))

    def test_discord(self):
        self.assert_told("/api/webhooks/123456789012345678/a-B_c?wait=true", "content",
                         lambda message: 0 < len(message.get("content", "")) <= 2000
                         and message["allowed_mentions"] == {"parse": []})

    def test_google_chat(self):
        self.assert_told("/v1/spaces/AAAA/messages?key=k&token=t", "text",
                         lambda message: list(message) == ["text"])

    def test_slack(self):
        self.assert_told("/services/T0001/B0001/abc", "text",
                         lambda message: "<" not in message["text"], name="<planted>")


if __name__ == "__main__":
    unittest.main()
