"""What must run under the units' limits on system calls, which are applied here without systemd."""

import ctypes
import errno
import re
import unittest
from subprocess import check_output, run

from support import PATIENCE, ROOT, Project

UNIT = (ROOT / "deploy/systemd/common.conf").read_text()
ALLOW, REFUSE = 0x7FFF0000, 0x50000 | errno.EPERM


def expand(names):
    """The calls, with those of each @group in its place."""
    for name in names:
        if name.startswith("@"):
            listing = check_output(["systemd-analyze", "syscall-filter", name]).decode()
            yield from expand(re.findall(r"(?m)^ +(@?[\w-]+)$", listing))
        else:
            yield name


class Sandbox(Project):
    def confined(self, *argv):
        seccomp = ctypes.CDLL("libseccomp.so.2")
        seccomp.seccomp_init.restype = ctypes.c_void_p
        rules = ctypes.c_void_p(seccomp.seccomp_init(REFUSE))
        self.addCleanup(seccomp.seccomp_release, rules)
        for name in expand(" ".join(re.findall(r"(?m)^SystemCallFilter=(.*)", UNIT)).split()):
            if name != "personality" or "LockPersonality=yes" not in UNIT:
                number = seccomp.seccomp_syscall_resolve_name(name.encode())
                seccomp.seccomp_rule_add(rules, ALLOW, number, 0)
        return run(argv, cwd=self.dir, env=self.env, text=True, capture_output=True,
                   preexec_fn=lambda: self.assertEqual(seccomp.seccomp_load(rules), 0),
                   timeout=PATIENCE)

    def test_a_program_with_a_leak_checker(self):
        self.write("clean.c", "int main(void) { return 0; }\n")
        built = self.execute("cc", "-fsanitize=address", "-o", "clean", "clean.c")
        self.assertEqual(built.returncode, 0, built.stderr)
        done = self.confined("./clean")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_program_that_turns_off_address_randomisation(self):
        done = self.confined("setarch", "--addr-no-randomize", "true")
        self.assertEqual(done.returncode, 0, done.stderr)

    def test_a_sweep(self):
        done = self.confined("fuzzctl", "run", "-j1", "--lane", "corpus")
        self.assertEqual(done.returncode, 0, done.stderr)


if __name__ == "__main__":
    unittest.main()
