"""Generates functions in families: one seed gives one family, whose members call only earlier members."""
from itertools import count
from random import Random
from typing import Collection

import aliasing
import arithmetic
import chains
import hierarchies
import holders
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
CHAINS = ("head", "head", "head", "spare", "o.head", "ghead")
TOPICS = {"chains": chains.TOPIC, "holders": holders.TOPIC, "aliasing": aliasing.TOPIC, "arithmetic": arithmetic.TOPIC,
          "hierarchies": hierarchies.TOPIC}


def statement(at: Scope) -> Code:
    is_compound = at.chance(COMPOUND_CHANCE[min(at.depth, len(COMPOUND_CHANCE) - 1)])
    if maker := at.variant("compound" if is_compound else "simple", 0.4):
        return maker(at)
    weights = COMPOUND if is_compound else SIMPLE
    return at.random.choices(list(weights), list(weights.values()))[0](at)


def family(seed: int, names: Collection[str]) -> list[Function]:
    random = Random(seed)
    members: list[Function] = []
    offered = [topic for name, topic in TOPICS.items() if name in names]
    hierarchy = hierarchies.hierarchy(random, f"E{seed}") if hierarchies.TOPIC in offered else None
    for index in range(FAMILY_SIZE):
        function = Function(f"f{seed}_{index}", seed, result=random.choice(("void", "void", "bool")),
                            has_topics=bool(offered))
        # One or two topics and few places for each function, so that its statements meet.
        topics = random.choices(offered, k=random.choice((1, 1, 2))) if offered else []
        function.hierarchy = hierarchy if hierarchies.TOPIC in topics else None
        numbers = ["a", "a", "b", "g", "r", "(*p)", "o.a", *(place for topic in topics for place in topic.numbers)]
        vectors = ["v", "v", "v", "w", "gv", "o.v", *(place for topic in topics for place in topic.vectors)]
        exits = ("return;",) if function.result == "void" else ("return false;", "return true;")
        at = Scope(random, function, tuple(members), count(), statement, exits=exits, topics=topics,
                   numbers=tuple(random.sample(numbers, 2)), vectors=tuple(random.sample(vectors, 2)),
                   chains=tuple(random.sample(CHAINS, 2)) if chains.TOPIC in topics else ())
        for _ in range(at.pick(1, 1, 1, 2, 2, 3)):
            function.body += statement(at)
        if function.result == "bool":
            function.body.append("return true;")
        members.append(function)
    return members


def generate(seed: int, amount: int, topics: Collection[str] = ()) -> list[Function]:
    """The first `amount` functions of the families `seed`, `seed + 1`, and so on."""
    seeds = range(seed, seed - (-amount // FAMILY_SIZE))
    return [function for each in seeds for function in family(each, topics)][:amount]
