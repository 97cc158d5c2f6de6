"""Puts a table's probes to both the library and esaudit."""
import tempfile
from dataclasses import dataclass
from pathlib import Path

from claims import Claim, claim
from mismatches import mismatches
from observations import Observation, build_harness, observe
from sources import write_sources
from tables import Probe


@dataclass
class Trial:
    probe: Probe
    observation: Observation
    claim: Claim
    mismatches: dict


class Bench:
    def __init__(self, library, folder):
        self.library = library
        self.folder = folder
        self.harness = build_harness(library, folder)

    def run(self, esaudit, table):
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        write_sources(table, folder)
        observations = observe(self.library, self.harness, table, folder)
        claims = claim(esaudit, self.library, table, folder)
        return [Trial(probe, seen, claimed, mismatches(seen, claimed))
                for probe, seen, claimed in zip(table.probes, observations, claims)]
