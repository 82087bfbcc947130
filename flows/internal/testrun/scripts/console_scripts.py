"""Gives a virtual environment the commands of all packages in its reach, the system's among them."""

import os
import sys
from importlib.metadata import distributions
from pathlib import Path


def main() -> None:
    for package in distributions():
        for entry in package.entry_points:
            command = Path(sys.executable).with_name(os.path.basename(entry.name) or "python")
            if entry.group == "console_scripts" and not command.exists():
                module, _, function = entry.value.partition("[")[0].replace(" ", "").partition(":")
                command.write_text(f"#!{sys.executable}\nimport importlib, sys\nif __name__ == '__main__':\n    sys.exit(importlib.import_module({module!r}).{function}())\n")
                command.chmod(0o755)


main()
