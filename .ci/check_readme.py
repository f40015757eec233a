"""Run the README's first example with the installed hi-ner, and compare what it prints."""

import re
import subprocess
import sys
from pathlib import Path

readme = Path(sys.argv[1]).read_text("utf8")
command, shown = re.findall(r"```\w+\n(.*?)```", readme, re.DOTALL)[:2]
# What stands before "&&" installs the package, which the caller has done from the wheel.
example = command.partition("&&")[2]
printed = subprocess.run(
    example, shell=True, check=True, capture_output=True, encoding="utf8"
).stdout
if printed != shown:
    sys.exit(f"The README shows\n{shown}but its example prints\n{printed}")
print("The README's example prints what it shows.")
