"""Generates functions in families: one seed gives one family, whose members call only earlier members."""
from itertools import count
from random import Random

import idioms
import statements
from program import Code, Function
from scope import Scope

FAMILY_SIZE = 10
SIMPLE = {statements.failure: 5, statements.write: 5, statements.container: 4, statements.jump: 1, statements.call: 3}
COMPOUND = {statements.branch: 3, statements.loop: 3, statements.handler: 4, statements.flag: 2, statements.alias: 2,
            statements.closure: 1, idioms.rollback: 12, idioms.restorer: 1, idioms.reserved: 2,
            idioms.copy_and_swap: 1, idioms.raw_block: 2}
COMPOUND_CHANCE = (0.7, 0.25, 0.08, 0.0)  # by depth


def statement(at: Scope) -> Code:
    weights = COMPOUND if at.chance(COMPOUND_CHANCE[at.depth]) else SIMPLE
    return at.random.choices(list(weights), list(weights.values()))[0](at)


def family(seed: int) -> list[Function]:
    random = Random(seed)
    members: list[Function] = []
    for index in range(FAMILY_SIZE):
        function = Function(f"f{seed}_{index}", seed, result=random.choice(("void", "void", "bool")))
        exits = ("return;",) if function.result == "void" else ("return false;", "return true;")
        at = Scope(random, function, tuple(members), count(), statement, exits=exits,
                   numbers=tuple(random.sample(("a", "a", "b", "g", "r", "(*p)", "o.a"), 2)),
                   vectors=tuple(random.sample(("v", "v", "v", "w", "gv", "o.v"), 2)))
        for _ in range(at.pick(1, 1, 1, 2, 2, 3)):
            function.body += statement(at)
        if function.result == "bool":
            function.body.append("return true;")
        members.append(function)
    return members


def generate(seed: int, amount: int) -> list[Function]:
    """The first `amount` functions of the families `seed`, `seed + 1`, and so on."""
    return [function for offset in range(-(-amount // FAMILY_SIZE)) for function in family(seed + offset)][:amount]
