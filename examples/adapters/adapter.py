"""Puts a validator in Python behind the stream protocol.

    modref-conform --impl 'python3 adapter.py my_reader.validate' --stream \\
        --profile validator --formats bem --without skip_validation

The function takes a path, and raises ValueError if the package is not sound. Any other exception
ends the process, and the runner shows its traceback beside the case.
"""
import contextlib
import importlib
import json
import sys
from typing import Callable


def answer(validate: Callable[[str], object], path: str) -> dict[str, str]:
    try:
        # Standard output carries only answers.
        with contextlib.redirect_stdout(sys.stderr):
            validate(path)
    except ValueError as error:
        print(error, file=sys.stderr)
        return {"verdict": "fail"}
    return {"verdict": "ok"}


def main() -> None:
    sys.path.insert(0, ".")
    module, _, function = sys.argv[1].rpartition(".")
    validate = getattr(importlib.import_module(module), function)
    # As bytes, since requests are UTF-8 whatever the system's code page is.
    for line in sys.stdin.buffer:
        request = json.loads(line)
        print(json.dumps({"id": request["id"], **answer(validate, request["file"])}), flush=True)


if __name__ == "__main__":
    main()
