"""Finds where the library did what a claim excludes. A claim may allow more than the library does, except a leak."""


def ending_mismatches(ending, claim):
    if ending.way == "dies":
        if claim.exits:
            yield "dies"
        return
    ways = {ending.way, "throws an exception"} if ending.way != "returns" else {ending.way}
    exits = [each for each in claim.exits if each.ways & ways]
    if not exits:
        yield ending.way
    elif unclaimed := sorted(ending.changed.difference(*(each.changed for each in exits))):
        yield f"changes {', '.join(unclaimed)} and {ending.way}"
    if ending.leaks and (ending.way == "returns" or not claim.leaks):
        yield f"leaks and {ending.way}"


def mismatches(observation, claim):
    """Maps each mismatch to an example."""
    if claim.assumptions:
        return {"is assumed": claim.assumptions[0]}
    found = {}
    for ending in observation.endings:
        for mismatch in ending_mismatches(ending, claim):
            found.setdefault(mismatch, ending.example)
    if claim.leaks and not any(ending.leaks for ending in observation.endings):
        found["does not leak"] = "on any input"
    return found
