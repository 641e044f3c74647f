"""A* on a graph. Fill in `search`, and run: goapscope grade --program "python3 astar.py"

Only the answer may go to standard output. To debug, use print(..., file=sys.stderr).
"""

from __future__ import annotations

import json
import sys


def search(
    start: str,
    goals: set[str],
    successors: dict[str, list[tuple[str, float]]],
    h: dict[str, float],
) -> tuple[list[str], list[str] | None]:
    """Return the states in the order of their expansion, and the path from the start, or None."""
    raise NotImplementedError("write the search")


def main() -> None:
    task = json.load(sys.stdin)
    successors: dict[str, list[tuple[str, float]]] = {state: [] for state in task["h"]}
    for source, target, cost in task["edges"]:
        successors[source].append((target, cost))
    expanded, path = search(task["start"], set(task["goals"]), successors, task["h"])
    print(json.dumps({"expanded": expanded, "path": path}))


if __name__ == "__main__":
    main()
