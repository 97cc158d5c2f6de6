"""The review queue, on a pseudo-terminal."""
import errno
import os
import pty
import re
import select
import signal
import subprocess
import unittest

from project import BASELINE, ESAUDIT, LEAK, UNKNOWN_CALLEE
from repository import RepositoryTest

MORE = """\
void ping();
void greet() { ping(); }
void one() { greet(); }
void two() { greet(); }
"""
PROMPT = re.compile(rb"(\[q\]uit|Reason|\(optional\)): $")


class QueueTest(RepositoryTest):
    def setUp(self):
        super().setUp()
        self.append("src/cart.cpp", UNKNOWN_CALLEE + MORE + LEAK)
        self.esaudit("init")

    def read_until_prompt(self, terminal):
        text = b""
        while not PROMPT.search(text):
            self.assertTrue(select.select([terminal], [], [], 120)[0], text)
            try:
                chunk = os.read(terminal, 4096)
            except OSError as error:
                self.assertEqual(error.errno, errno.EIO)
                break
            if not chunk:
                break
            text += chunk
        return text.decode()

    def walk(self, *answers, status=0):
        """Everything on the screen. An answer is a line, or a signal."""
        terminal, side = pty.openpty()
        self.addCleanup(os.close, terminal)
        with subprocess.Popen([ESAUDIT, "review", "--color=never"], cwd=self.root, stdin=side, stdout=side) as run:
            os.close(side)
            try:
                screen = self.read_until_prompt(terminal)
                for answer in answers:
                    if isinstance(answer, str):
                        os.write(terminal, answer.encode() + (b"" if answer == "\x04" else b"\n"))
                    else:
                        run.send_signal(answer)
                    screen += self.read_until_prompt(terminal)
                self.assertEqual(run.wait(120), status, screen)
            finally:
                run.kill()
        return screen

    def shown(self, screen):
        return re.findall(r"\[\d+ left\] (\w+)", screen)

    def test_the_worst_and_most_called_come_first_with_source_and_evidence(self):
        before = self.read(BASELINE)
        screen = self.walk("", "what", "l", *"sssss")
        self.assertEqual(self.shown(screen), ["keep", "greet", "announce", "one", "two"])
        for part in ("|     delete copy;", "acquire:", "throw:", "assumption:", "2 callers", '"what" is none'):
            self.assertIn(part, screen)
        self.assertEqual(self.read(BASELINE), before)

    def test_a_verdict_settles_the_callers(self):
        screen = self.walk("a", "", "nothrow", "", "NoThrow", "ping is C", "a", "fine")
        self.assertEqual(self.shown(screen), ["keep", "greet", "announce"])
        self.assertIn("needs a reason", screen)
        self.assertIn("Recorded 3 reviews; nothing is in the queue.", screen)
        row = self.rows()["greet()"]
        self.assertEqual((row["level"], row["reason"], row["reviewer"]), ("NoThrow", "ping is C", "Kim"))
        self.assertEqual(self.rows()["one()"]["level"], "NoThrow")
        self.assertEqual(self.news("check", "--strict"), set())
        self.assertEqual(self.shown(self.walk()), [])

    def test_leaving_loses_nothing(self):
        self.walk("a", "", "q")
        self.assertEqual(self.shown(self.walk("a", "\x04")), ["greet"])
        self.walk("a", "", signal.SIGTERM, status=-signal.SIGTERM)
        self.assertEqual([name for name, row in self.rows().items() if row["status"] == "reviewed"],
                         ["greet()", "keep(int)"])

    def test_a_lapsed_review_returns_with_its_reason(self):
        self.esaudit("review", "rush", "--level", "Strong", "--reason", "a statistic")
        self.edit("src/cart.cpp", "item > 9", "item > 8")
        self.esaudit("update")
        screen = self.walk(*"ssssss")
        self.assertIn("rush(int): its review has lapsed", screen)
        self.assertIn("On record from Kim: a statistic", screen)


if __name__ == "__main__":
    unittest.main()
