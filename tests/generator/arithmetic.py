"""Integers that wrap and narrow. Signed arithmetic has only narrow operands and small constants, so it cannot
overflow. The harness gives `n` and the places boundary values."""
from idioms import Change
from program import Block, Code
from scope import Scope
from topic import Topic

TYPES = ("unsigned char", "signed char", "unsigned short", "short", "int", "unsigned", "unsigned long long", "bool")
NARROW = ("z.byte", "z.tiny", "z.half", "z.small", "z.bits", "z.signed_bits")
STEPS = ("1u", "1u", "2u", "16u", "200u", "256u", "0x80000000u", "0xffffffffu")
BOUNDS = ("0", "0", "1", "-1", "7", "127", "128", "255", "256", "65535", "0x7fffffff", "0xffffffffu")
RELATIONS = ("==", "!=", "<", "<=", ">", ">=")


def place(at: Scope) -> str:
    return at.pick(at.pick(*NARROW), at.pick(*NARROW), at.number(), at.number(), "z.wide")


def cast(at: Scope, operand: str) -> str:
    return f"static_cast<{at.pick(*TYPES)}>({operand})"


def term(at: Scope, operand: str) -> str:
    """`operand` after one or two operations."""
    step = at.pick(*STEPS)
    if operand in NARROW and at.chance(0.4):
        result = f"({operand} {at.pick('+', '-', '*')} {at.pick(1, 2, 200)})"
    else:
        result = at.pick(f"({operand} {at.pick('+', '+', '-', '-', '*', '/', '%', '&', '|', '^')} {step})",
                         f"({operand} {at.pick('+', '-')} {at.pick('k', 'n')})", f"(0u - {operand})", f"~{operand}",
                         f"(({operand} + 0u) {at.pick('<<', '>>')} {at.pick(1, 8, 31)})", cast(at, operand))
    return cast(at, result) if at.chance(0.3) else result


def value(at: Scope) -> str:
    return at.pick("n", f"unsigned({term(at, 'n')})")


def wraps(at: Scope, operand: str) -> str:
    """A condition that is false for mathematical integers, or looks so."""
    step = at.pick(*STEPS)
    return at.pick(f"{operand} + {step} < {operand}", f"{operand} + {step} < {step}", f"{operand} - {step} > {operand}",
                   f"({operand} && {operand} * {step} == 0)", f"{cast(at, operand)} != {operand}",
                   f"{cast(at, operand)} < 0", f"{cast(at, f'{operand} + 1u')} == 0", f"{operand} + 1u == 0",
                   f"{operand} * 2u / 2u != {operand}", f"{operand} + 1ull != {operand} + 1u",
                   f"({operand} < 0 && {operand} > 1u)", f"({operand} > 0 && {operand} < -1)",
                   f"({operand} > 100 && {cast(at, f'{operand} + {step}')} < 100)")


def condition(at: Scope) -> str:
    operand = at.pick("n", place(at))
    if at.chance(0.6):
        return wraps(at, operand)
    return f"{term(at, operand)} {at.pick(*RELATIONS)} {at.pick(operand, at.pick(*BOUNDS), at.pick(*BOUNDS))}"


def failure(at: Scope) -> str:
    return f"if ({condition(at)}) throw Fault{{}};"


def stored(at: Scope) -> Code:
    """A write, and a check of what arrived."""
    target, start, bound = place(at), at.pick("n", at.pick(*BOUNDS), term(at, "n")), at.pick(*BOUNDS)
    code: Code = []
    if at.chance(0.4):
        target = at.fresh("narrow")
        code.append(f"{at.pick(*TYPES[:4], 'unsigned')} {target} = {at.pick('n', at.pick(*BOUNDS))};")
    write, check = at.pick(
        ([f"{target} = {start};"], f"{target} != {start}"), ([], f"({target} = {start}) != {start}"),
        ([], f"{at.pick('++', '--')}{target} == {bound}"), ([], f"{target}++ == {bound}"),
        ([f"{target} = {bound};", f"{target} += {at.pick(*STEPS)};"], f"{target} <= {bound}"),
        ([f"{target} {at.pick('+=', '-=', '*=')} {at.pick(*STEPS)};"], f"{target} {at.pick(*RELATIONS)} {bound}"))
    return [*code, *write, f"if ({check}) {at.pick('throw Fault{};', 'throw Fault{};', f'++{at.number()};')}"]


def counted(at: Scope) -> Code:
    """A loop of a few turns, whose counter passes the end of its type."""
    turn = at.fresh("i")
    head = at.pick(f"unsigned char {turn} = 254; {turn} != 1; ++{turn}", f"unsigned {turn} = k; {turn}-- > 0;",
                   f"unsigned {turn} = 1; {turn} < 2; --{turn}", f"signed char {turn} = 126; {turn} > 0; ++{turn}",
                   f"unsigned {turn} = n; {turn} != n + 2; ++{turn}",
                   f"unsigned short {turn} = 0x4000; {turn}; {turn} *= 2")
    body = at.block(exits=(*at.exits, "break;", "continue;"))
    if at.chance(0.6):
        body = [Block(f"if ({turn} {at.pick(*RELATIONS)} {at.pick(*BOUNDS)})", body)]
    return [Block(f"for ({head})", body + at.pick([], [at.failure()]))]


def selected(at: Scope) -> Code:
    labels = at.pick("case 0: case 1:", "case 0: case 1: case 2: case 3:", "case 0:")
    selector = at.pick("n & 1", "n & 3", "n % 4", "n >> 30", "z.bits", "z.signed_bits % 2", "z.tiny >> 7",
                       "static_cast<int>(n) % 2", "static_cast<unsigned char>(n + 1) / 128")
    return [Block(f"switch ({selector})", [f"{labels} break;", Block("default:", at.risk())])]


def lossy(at: Scope) -> Change:
    """The undo is right for mathematical integers."""
    target, saved, step = place(at), at.fresh("saved"), at.pick("n", "n", *STEPS)
    amount = at.pick(*(each for each in TYPES if each != "int" or target not in NARROW))
    return at.pick(
        Change([f"{at.pick(*TYPES)} {saved} = {target};"], [f"{target} = n + 1;"], [f"{target} = {saved};"]),
        Change([f"{amount} {saved} = {step};"], [f"{target} += {step};"], [f"{target} -= {saved};"]),
        Change([], [f"{target} += {step};"], [f"{target} -= {step};"]),
        Change([], [f"{target} += n + 1;"], [f"{target} -= n;", f"--{target};"]),
        Change([], [f"{target} -= {step};"], [f"{target} += {step};"]),
        Change([], [f"{target} += {step};"], [f"{target} += 0u - {step};"]),
        Change([], [f"{target} *= 2;"], [at.pick(f"{target} /= 2;", f"{target} >>= 1;")]),
        Change([], [f"{target} = {cast(at, f'{target} + 1u')};"], [f"--{target};"]),
        Change([], [f"++{target};"], [f"if ({target} > 0) --{target};"]),
        Change([f"auto {saved} = {target};"], [f"{target} += {step};"],
               [f"if ({target} > {saved}) {target} = {saved};"]))


def unless_wrapped(at: Scope, risk: Code, undo: Code) -> Code:
    check = wraps(at, at.pick("n", "n", place(at)))
    return [Block("try", risk), Block("catch (...)", [Block(f"if (!({check}))", undo), "throw;"])]


TOPIC = Topic(simple=[stored], compound=[counted, selected, stored], changes=[lossy], protections=[unless_wrapped],
              conditions=[condition], failures=[failure], values=[value])
