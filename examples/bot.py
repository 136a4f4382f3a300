"""A detective for stop-thief, under either rules. docs/programs.md explains how to run it."""

import json
import sys

# The kinds of space on which a move can make each sound.
KINDS = {
    "crime": {"crime"},
    "floor": {"floor", "crime"},
    "door": {"door"},
    "window": {"window"},
    "street": {"street", "subway", "crime"},
    "subway": {"subway"},
}

kind: dict[int, str] = {}
neighbours: dict[int, list[int]] = {}
sides: dict[int, list[list[int]]] = {}
steps: dict[str, list[str]] = {}
square_of: dict[str, str] = {}
# Where he may be, each with the space that he came from, or 0.
trails: set[tuple[int, int]] = set()


def onward(space: int, before: int) -> list[int]:
    """He never turns back, and leaves a doorway on its other side."""
    behind = next((side for side in sides[space] if before in side), [before])
    return [other for other in neighbours[space] if other not in behind]


def hear(sound: str, area: int) -> set[tuple[int, int]]:
    if sound == "stay":
        return trails
    moves = {(to, space) for space, before in trails for to in onward(space, before)}
    if sound == "unheard":
        return moves
    fits = {s for s in kind if s // 100 == area and kind[s] in KINDS.get(sound, kind[s])}
    walked = {move for move in moves if move[0] in fits and sound != "subway"}
    # A new thief, a ride or a trick leaves only this clue to go by.
    return walked or {(space, 0) for space in fits}


def distances(spaces: list[int]) -> dict[str, int]:
    """The steps from each square to the nearest of these spaces."""
    found = {square_of[str(space)]: 0 for space in spaces}
    queue = list(found)
    for square in queue:
        for other in steps[square]:
            if other not in found:
                found[other] = found[square] + 1
                queue.append(other)
    return found


def choose(legal: list[str], here: str) -> str:
    if legal[0].startswith("use "):
        return legal[0]
    suspects = sorted({space for space, _ in trails})
    arrests = [f"arrest {space}" for space in suspects if f"arrest {space}" in legal]
    if arrests and len(suspects) <= 2:
        return arrests[0]
    far = distances(suspects)
    walks = {it: square_of[it[3:]] for it in legal if it[:3] == "go " and it[3:] in square_of}
    options = {"end": here} | walks
    return min(options, key=lambda it: far.get(options[it], len(steps)))


for line in sys.stdin:
    event = json.loads(line)
    name = event["event"]
    if name == "board":
        for it in event["locations"]:
            space = it["space"]
            kind[space], neighbours[space] = it["kind"], it["neighbours"]
            sides[space] = it["sides"] or []
        for it in event["grid"]:
            steps[it["square"]] = it["steps"]
            square_of[it["square"]] = square_of[str(it["space"])] = it["square"]
    elif name == "poster":
        trails = set()
    elif name == "clue":
        trails = hear(event["sound"], event["area"])
    elif name == "arrest":
        if event["outcome"] == "wrong":
            trails = {trail for trail in trails if trail[0] != event["space"]}
        else:
            trails = {(event["space"], 0)}
        for clue in event["clues"]:
            trails = hear(clue["sound"], clue["area"])
    elif name == "turn" and event["legal"]:
        me = event["detectives"][event["seat"]]
        print(choose(event["legal"], me["square"]), flush=True)
