"""What a worker's failure inside libclang means for the gate and the baseline."""
import os
import resource
import select
import unittest

from faulty import FaultTest

CRASH = "#pragma clang __debug crash\n"
BLOW_UP = "#define A0 1,\n" + "".join(f"#define A{n + 1} A{n} A{n}\n" for n in range(40)) + "int many[] = {A40};\n"


class WorkersTest(FaultTest):
    def setUp(self):
        super().setUp()
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        self.append("src/price.cpp", '#include "trouble.h"\n')
        self.write("src/trouble.h", "")
        self.esaudit("init")
        self.esaudit("review", "price", "--by", "Ada")
        self.esaudit("check")
        self.before = self.files()

    def assert_costs_the_run(self, cause, **variables):
        for command in ["check", "update"]:
            errors = self.json(command, status=2, env={**os.environ, **variables})["errors"]
            self.assertEqual(errors[0]["file"], "src/price.cpp")
            self.assertIn(cause, errors[0]["message"])
            self.assertEqual(len(errors), 2)
        self.assertEqual(self.files(), self.before)

    def test_a_crash(self):
        self.write("src/trouble.h", CRASH)
        self.assert_costs_the_run("crashed")

    def test_a_blow_up(self):
        self.write("src/trouble.h", BLOW_UP)
        self.assert_costs_the_run("more than 150 MiB", ESAUDIT_MEMORY="150")

    def hang(self):
        (self.root / "src/trouble.h").unlink()
        os.mkfifo(self.root / "src/trouble.h")

    def test_a_hang(self):
        self.hang()
        self.assert_costs_the_run("more than 1 s", ESAUDIT_TIMEOUT="1")

    def test_a_worker_ends_with_its_parent(self):
        self.hang()
        process = self.start("check")
        with open(self.root / "src/trouble.h", "w"):  # returns when the worker has opened it
            process.kill()
            self.assertTrue(select.select([process.stderr], [], [], 120)[0])
            self.assertEqual(process.communicate(timeout=120), ("", ""))

    def test_a_tolerated_failure_drops_no_row(self):
        self.configure("tolerate_errors: [src/price.cpp]")
        self.write("src/trouble.h", BLOW_UP)
        options = {"env": {**os.environ, "ESAUDIT_MEMORY": "150"}}
        self.assertIn("Kept 1 row", self.esaudit("update", "--allow-weaker", "--reason", "x", **options).stdout)
        self.assertEqual(self.reviews(), {("price(int)", "Ada")})

    def test_nor_ends_the_review_of_a_caller(self):
        self.edit("src/cart.cpp", "    return price", "    void notify();\n    notify();\n    return price")
        self.esaudit("review", "total", "--reason", "looked at", "--by", "Kim")
        before = self.files()
        self.configure("tolerate_errors: [src/price.cpp]")
        self.write("src/trouble.h", BLOW_UP)
        self.assertIn("the review of total(int) would lapse",
                      self.refusal("update", env={**os.environ, "ESAUDIT_MEMORY": "150"}))
        self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
