"""The course's process: it reads one question a line, and answers on the original standard output."""

import json
import os
import signal
import sys
from pathlib import Path


def main() -> None:
    setup = json.loads(sys.argv[1])
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for MkDocs, which then stops us.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # An author's print() must not be taken for an answer.
    sys.stdin = Path(os.devnull).open()  # noqa: SIM115
    paths = {name: Path(path) for name, path in setup["paths"].items()}
    os.chdir(setup["folder"])
    sys.path.append(str(Path(__file__).parents[2]))

    from site_plugins.course.server import Server

    server = Server(paths, setup["modules"])
    for line in questions:
        print(json.dumps(server.answer(*json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main()
