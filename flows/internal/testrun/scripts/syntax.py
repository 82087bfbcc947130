"""Prints the first syntax error of each given file. It runs none of them."""

import sys

status = 0
for name in sys.argv[1:]:
    try:
        with open(name, "rb") as file:
            compile(file.read(), name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        print(f"{name}:{getattr(error, 'lineno', 0) or 1}: SyntaxError: {getattr(error, 'msg', error)}")
        status = 1
sys.exit(status)
