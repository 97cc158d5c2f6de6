"""One object under two names. The harness passes each function's parameters both aliased and apart."""
from idioms import Change, rollback
from program import Block, Code
from scope import Scope
from topic import Topic

# The parameter, the place that it names, and the argument for a place.
PASSINGS = (("unsigned &{}", "{}", "{}"), ("unsigned *{}", "(*{})", "&{}"), ("unsigned {}", "{}", "{}"),
            ("std::reference_wrapper<unsigned> {}", "{}.get()", "std::ref({})"),
            ("Handle {}", "(*{}.to)", "Handle{{&{}, nullptr}}"),
            ("const Handle &{}", "(*{}.to)", "Handle{{&{}, nullptr}}"),
            ("std::pair<unsigned &, int> {}", "{}.first", "{{{}, 0}}"),
            ("void *{}", "(*static_cast<unsigned *>({}))", "&{}"))


def value(at: Scope) -> str:
    return at.pick("seen", "seen + 1")


def condition(at: Scope) -> str:
    first, relation = at.number(), at.pick("==", "!=")
    return at.pick(f"&{first} {relation} &{at.number()}", f"&{first} {relation} &seen", f"{first} {relation} seen",
                   f"this {relation} &o", f"&{at.vector()} {relation} &{at.vector()}")


def noticed(at: Scope) -> Code:
    """Something happens only if a write shows under another name."""
    written, before, vector = at.number(), at.fresh("before"), at.vector()
    read = at.pick("seen", at.number(), at.number())
    read, write = at.pick(
        (read, f"++{written};"), (read, f"{written} = {at.value()};"), (read, f"std::swap({written}, {at.number()});"),
        (read, f"*reinterpret_cast<unsigned char *>(&{written}) = 9;"),
        (f"{at.vector()}.size()", f"{vector}.push_back(k);"), (f"{at.vector()}.empty()", f"{vector}.push_back(k);"))
    then = at.pick("throw Fault{};", "throw Fault{};", at.failure(), f"++{at.number()};")
    return [f"auto {before} = {read};", write, Block(f"if ({read} != {before})", [then])]


def relying(at: Scope) -> Change:
    """The undo reads what the change may have written."""
    first, second, saved = at.number(), at.number(), at.fresh("saved")
    amount, restores = at.pick("seen", second), [f"{first} = {saved};", f"{second} = {saved}b;"]
    choices = [
        Change([], [f"{first} += {amount};"], [f"{first} -= {amount};"]),
        Change([], [f"{first} ^= {amount};"], [f"{first} ^= {amount};"]),
        Change([f"if ({first} != {amount}) throw Other{{}};"], [f"{first} = k;"], [f"{first} = {amount};"]),
        Change([], [f"++{first};", f"--{second};"], [f"++{second};", f"--{first};"]),
        Change([f"unsigned {saved} = {first}, {saved}b = {second};"], [f"++{first};", f"++{second};"], restores),
        Change([f"unsigned {saved} = {first}++, {saved}b = {second}++;"], [], at.pick(restores, restores[::-1]))]
    if at.chance(0.2) and at.shrink():
        vector, other = at.vector(), at.vector()
        choices = [Change(["if (o.s.size() > 99) throw Other{};"], ["s += o.s;"],
                          ["if (s.size() >= o.s.size()) s.resize(s.size() - o.s.size());"]),
                   Change([f"if ({vector}.size() != {other}.size()) throw Other{{}};"], [f"{vector}.push_back(k);"],
                          [f"if ({vector}.size() > {other}.size()) {vector}.pop_back();"])]
    return at.pick(*choices)


def helper(at: Scope) -> Code:
    """A local function of two places, called with the same one, with different ones, or with either."""
    name, local = at.fresh("helper"), at.fresh("local")
    names = at.fresh("first"), at.fresh("second")
    passings = at.pick(*PASSINGS), at.pick(*PASSINGS)
    places = tuple(passing[1].format(each) for passing, each in zip(passings, names))
    inner = at.nested(numbers=places + at.pick((), (), ("g",), (local,)), exits=("return;",))
    body = at.pick(rollback, rollback, noticed, Scope.risk)(inner)
    first, other = at.pick(local, at.number(), at.number(), "g"), at.pick(local, at.number())
    second = at.pick(first, first, other, f"(k % 2 ? {first} : {other})")
    parameters = ", ".join(passing[0].format(each) for passing, each in zip(passings, names))
    arguments = ", ".join(passing[2].format(each) for passing, each in zip(passings, (first, second)))
    return [f"unsigned {local} = k;", Block(f"auto {name} = [&]({parameters})", body, ";"), f"{name}({arguments});"]


TOPIC = Topic(simple=[noticed], compound=[helper], changes=[relying], conditions=[condition], values=[value],
              numbers=("r", "g", "wrapped.get()", "wrapped.get()", "(*handle.to)", "(*handle.to)"),
              vectors=("(*handle.items)",) * 3)
