"""Handlers over a random hierarchy of exception classes. Thrown pointers point to objects that outlive the call."""
from random import Random

from program import Block, Code, Hierarchy
from scope import Scope
from topic import Topic

CLASSES = 6
INHERITANCE = ("public",) * 4 + ("public virtual",) * 3 + ("private", "protected", "private virtual")


def hierarchy(random: Random, stem: str) -> Hierarchy:
    """Every class derives from the first, often along several paths."""
    names = tuple(f"{stem}_{index}" for index in range(CLASSES))
    lines = [f"struct {names[0]}{random.choice(('', ' : ::Fault', ' : virtual ::Fault'))} {{ unsigned code = 0; }};"]
    for index, name in enumerate(names[1:], 1):
        bases = random.sample(names[:index], min(index, random.choice((1, 2, 2))))
        listed = ", ".join(f"{random.choice(INHERITANCE)} {base}" for base in bases)
        # clang denies a class the destructor of a virtual base that it reaches privately. Handlers ignore friendship.
        friends = "".join(f" friend struct {later};" for later in names[index + 1:] if "private" in listed)
        lines.append(f"struct {name} : {listed} {{ {name}() {{}}{friends} }};")
    return Hierarchy(names, "\n".join(lines))


def thrown_class(at: Scope) -> str:
    return at.pick(*at.function.hierarchy.names, *at.function.hierarchy.names[3:])


def caught_class(at: Scope) -> str:
    names = at.function.hierarchy.names
    return at.pick(*names, *names[:3], names[0], "Fault")


def throw(at: Scope, by_pointer: bool) -> str:
    error, condition = thrown_class(at), at.pick("k", "k == 1", at.condition())
    if not by_pointer:
        return at.pick(f"may_raise<{error}>();", f"if ({condition}) throw {error}();")
    pointer = at.pick(*[f"&instance<{error}>"] * 4, f"&std::as_const(instance<{error}>)", "nullptr", "&g", '"text"',
                      f"static_cast<volatile {error} *>(nullptr)")
    return f"if ({condition}) throw {pointer};"


def caught(at: Scope, by_pointer: bool) -> str:
    base = caught_class(at)
    if not by_pointer:
        return at.pick(f"const {base} &", f"{base} &", base)
    return at.pick(f"{base} *", f"{base} *", f"const {base} *", f"const {base} *", f"{base} *const &", "void *",
                   "const void *", f"const volatile {base} *", "const unsigned *", "char *", f"{base} &")


def failure(at: Scope) -> str:
    return throw(at, at.chance(0.25))


def attempt(at: Scope, risk: Code, by_pointer: bool) -> Block:
    return Block("try", [throw(at, by_pointer), *(risk if at.chance(0.3) else [])])


def handlers(at: Scope) -> Code:
    by_pointer = at.chance(0.35)
    code: Code = [attempt(at, at.risk(), by_pointer)]
    for _ in range(at.pick(1, 1, 2, 3)):
        body = at.block(handling=True) if at.chance(0.3) else []
        code.append(Block(f"catch ({caught(at, by_pointer)})", body + at.pick([], [], [], ["throw;"])))
    return code + at.pick([], [], [Block("catch (...)", [f"++{at.number()};", *at.pick([], ["throw;"])])])


def relayed(at: Scope) -> Code:
    """An inner handler passes on the same object, a slice or a pointer, and an outer one may read it."""
    root, base = at.function.hierarchy.names[0], caught_class(at)
    relay = at.pick("throw;", "throw error;", "std::rethrow_exception(std::current_exception());",
                    f"try {{ throw; }} catch ({caught(at, False)}) {{}}")
    inner, outer = at.pick(
        *[(Block(f"catch ({base} {at.pick('&', '')}error)", [relay]), Block(f"catch ({caught(at, False)})", []))] * 2,
        (Block(f"catch ({root} {at.pick('&', '')}error)", ["error.code = 1;", relay]),
         Block(f"catch (const {root} &error)", [f"if ({at.pick('', '!')}error.code) throw;"])),
        (Block(f"catch ({caught(at, False)})", ["throw &g;"]),
         Block("catch (unsigned *to)", ["if (to) ++*to;", at.failure()])))
    return [Block("try", [attempt(at, at.risk(), False), inner]), outer]


def undo_if_caught(at: Scope, risk: Code, undo: Code) -> Code:
    by_pointer = at.chance(0.3)
    handler = Block(f"catch ({caught(at, by_pointer)})", [*undo, "throw;"])
    others = at.pick([handler], [handler], [Block(f"catch ({caught(at, by_pointer)})", ["throw;"]),
                                            Block("catch (...)", [*undo, "throw;"])])
    return [Block("try", [*(risk if at.chance(0.4) else []), throw(at, by_pointer)]), *others]


TOPIC = Topic(compound=[handlers, handlers, relayed], protections=[undo_if_caught], failures=[failure])
