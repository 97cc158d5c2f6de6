"""What share/ has built, in the folder $SHARE."""
import json
import os
from pathlib import Path

SHARE = Path(os.environ["SHARE"])
PROGRAM = json.loads((SHARE / "tables.json").read_text())
