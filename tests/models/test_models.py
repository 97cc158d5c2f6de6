"""Compares the built-in models of $ESAUDIT with what a standard library and the C library really do.

    test_models.py libstdc++|libc++ [TABLE...]

Without tables, it runs all in calls/ and also requires that every entry of the models has a probe. excuses.yaml lists
the entries without one, and the mismatches that remain. $LIBCXX_PREFIX names a libc++ outside the compiler's paths.
"""
import os
import re
import shutil
import sys
import tempfile
from pathlib import Path

try:
    import yaml
except ImportError:
    print("skipped: there is no python3-yaml")
    sys.exit(77)

from entries import coverage_faults, read_entries, selected
from library import HERE, Library
from tables import CALLS, read_table, table_names
from trials import Bench

NAME_AND_SHAPE = re.compile(r"(.*?(?:operator\(\))?)(\(.*)")


def excuses_for(library, section):
    listed = yaml.safe_load((HERE / "excuses.yaml").read_text())[section]
    if not all(excuse.get("reason") for excuse in listed):
        raise ValueError(f"an excuse under {section} has no reason")
    return [excuse for excuse in listed if library.holds(excuse.get("when", "1"))]


def mismatch_faults(trials, known, departures):
    """A known mismatch must still occur. A library's departure need not, since the next release may mend it."""
    faults, unused = {}, list(known)
    for trial in trials:
        for mismatch, example in trial.mismatches.items():
            fitting = [each for each in known + departures if trial.probe.place.startswith(each["table"] + ".")
                       and re.search(each["probes"], str(trial.probe)) and re.fullmatch(each["mismatch"], mismatch)]
            unused = [each for each in unused if each not in fitting]
            if not fitting:
                faults.setdefault(f"{trial.probe.place}: {mismatch}", []).append(f"    {trial.probe}: {example}")
    return (["\n".join([heading, *examples]) for heading, examples in faults.items()]
            + [f"no probe like {each['probes']} {each['mismatch']} any more" for each in unused])


def entry_faults(trials, uncovered):
    entries = read_entries()
    callees = {callee for trial in trials if not trial.claim.assumptions for callee in trial.claim.callees}
    covered = {selected(entries, *callee) for callee in callees} - {None}
    print(f"{len(covered)} of {len(entries)} entries are covered, by calls of {len(callees)} functions")
    calls = [NAME_AND_SHAPE.fullmatch(call).groups() for each in uncovered for call in each["calls"]]
    return coverage_faults(entries, covered, calls)


def main(name, *chosen):
    library = Library(name)
    if not library.is_installed():
        print(f"skipped: there is no {name}, or no clang++ 16 or later")
        return 1 if name == "libc++" and os.environ.get("LIBCXX_PREFIX") else 77
    esaudit = os.path.abspath(shutil.which(os.environ["ESAUDIT"]))
    names = chosen or table_names()
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(library, Path(scratch))
        trials = [trial for each in names
                  for trial in bench.run(esaudit, read_table(each, (CALLS / f"{each}.txt").read_text(), library.holds))]
    print(f"{len(trials)} probes ran {sum(trial.observation.runs for trial in trials)} times on {name}; "
          f"{sum(bool(trial.mismatches) for trial in trials)} differ from their models")
    known = [each for each in excuses_for(library, "known") if each["table"] in names]
    faults = mismatch_faults(trials, known, excuses_for(library, "departures"))
    if not chosen:
        faults += entry_faults(trials, excuses_for(library, "uncovered"))
    print("\n".join(faults))
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
