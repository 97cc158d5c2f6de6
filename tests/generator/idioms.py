"""The idioms of exception safety, each written right or subtly wrong."""
from dataclasses import dataclass

from program import Block, Code
from scope import Scope


@dataclass
class Change:
    """`undo` never throws. When `unchecked`, it is defined only after `do`, and while no container has shrunk."""
    prepare: Code
    do: Code
    undo: Code
    unchecked: bool = False


def saved_number(at: Scope) -> Change:
    place, saved = at.number(), at.fresh("saved")
    save, do, undo = f"unsigned {saved} = {place};", f"{place} = {at.value()};", f"{place} = {saved};"
    if at.chance(0.65):
        return Change([save], [do], [undo])
    return at.pick(Change([do, save], [do], [undo]),
                   Change([f"unsigned &{saved} = {place};"], [do], [undo]),
                   Change([save], [do], [f"{at.number()} = {saved};"]),
                   Change([save], [do, f"if ({at.condition()}) ++{saved};"], [undo]),
                   Change([save], [do, f"++{at.number()};"], [undo]),
                   Change([save], [do], [f"if ({at.condition()}) {undo}"]))


def inverse_number(at: Scope) -> Change:
    place, other, value = at.number(), at.number(), at.value()
    swap = f"std::swap({place}, {other});"
    do, undo = at.pick((f"++{place};", f"--{place};"), (f"{place}--;", f"{place} += 1;"), (swap, swap),
                       (f"{place} += {value};", f"{place} -= {value};"))
    if at.chance(0.65):
        return Change([], [do], [undo])
    return at.pick(Change([], [do, do], [undo]), Change([], [do], [undo, undo]), Change([], [do], [f"--{other};"]),
                   Change([], [f"if ({at.condition()}) {do}"], [undo]),
                   Change([], [f"{place} += k;"], [f"{place} -= {at.value()};"]))


def moved_pointer(at: Scope) -> Change:
    cursor, saved = at.fresh("cursor"), at.fresh("saved")
    move = at.pick([], [f"{cursor} = &{at.number()};"], [f"if ({at.condition()}) {cursor} = &{at.number()};"])
    return Change([f"unsigned *{cursor} = &{at.number()};", f"unsigned {saved} = *{cursor};"],
                  [f"++*{cursor};", *move], [at.pick(f"--*{cursor};", f"*{cursor} = {saved};")])


def appended(at: Scope) -> Change:
    sequence, size = at.pick(at.vector(), at.vector(), "s"), at.fresh("size")
    push = f"{sequence}.push_back({at.pick('1', 'k')});"
    front = f"{sequence}.insert({sequence}.begin(), 9);"
    do = at.pick([push], [push], [push], [push, push], [front])
    if at.chance(0.25) and at.shrink():
        target = at.pick(sequence, at.vector())
        return Change([], do, [f"if (!{target}.empty()) {target}.pop_back();"])
    if at.chance(0.4):
        return Change([f"auto {size} = {sequence}.size();"], do, [f"{sequence}.resize({size});"], True)
    undo = at.pick(f"{sequence}.pop_back();", f"{sequence}.pop_back();", f"{sequence}.erase({sequence}.begin());")
    return Change([], do, [undo], True)


def inserted(at: Scope) -> Change:
    if not at.shrink():
        return inverse_number(at)
    added, key = at.fresh("added"), at.pick("k", "k", at.number())
    return at.pick(
        Change([f"bool {added} = false;"], [f"{added} = m.emplace({key}, 5u).second;"],
               [f"if ({at.pick('', '', '!')}{added}) m.erase({key});"]),
        Change([], [f"if (!m.emplace({key}, 5u).second) throw Other{{}};"], [f"m.erase({key});"]),
        Change([f"if (m.count({key})) throw Other{{}};"], [f"m[{key}] = 5;"], [f"m.erase({key});"]),
        Change([], [at.pick(f"m.emplace({key}, 5u);", f"m[{key}] = 5;")], [f"m.erase({key});"]))


def saved_object(at: Scope) -> Change:
    if not at.shrink():
        return saved_number(at)
    saved, vector = at.fresh("saved"), at.vector()
    place, do = at.pick((vector, f"{vector}.push_back(k);"), ("s", "s += 'y';"), ("m", "m[k] = 3;"))
    undo = at.pick(f"{place}.swap({saved});", f"{place} = std::move({saved});")
    return at.pick(Change([f"auto {saved} = {place};"], [do], [undo]),
                   Change([f"auto {saved} = std::move({place});"], [do], [undo]),
                   Change([f"decltype(u) {saved};"], [f"{saved} = std::move(u);"], [f"u = std::move({saved});"]))


def rollback(at: Scope) -> Code:
    change = (at.variant("changes", 0.7) or at.pick(saved_number, saved_number, inverse_number, inverse_number,
                                                    moved_pointer, appended, appended, inserted, saved_object))(at)
    risk = at.risk(may_shrink=at.may_shrink and not change.unchecked)
    before, undo = change.do, change.undo
    if not change.unchecked and at.chance(0.25):
        before, risk = [], at.pick([], [at.failure()]) + change.do + risk
    elif at.chance(0.2):
        done = at.fresh("done")
        before = [f"bool {done} = false;"]
        mark: Code = [f"{done} = true;"]
        steps = change.do + mark if change.unchecked or at.chance(0.7) else mark + change.do
        risk = [Block(at.pick("", f"if ({at.condition()})"), steps), *risk]
        undo = [Block(f"if ({done})", undo)]
    return [Block("", change.prepare + before + protected(at, risk, undo))]


def protected(at: Scope, risk: Code, undo: Code) -> Code:
    """Runs `undo` at most once, on some of the ways out of `risk`."""
    if maker := at.variant("protections", 0.4):
        return maker(at, risk, undo)
    guard = at.fresh("guard")
    form = at.pick("handler", "handler", "handler", "guard", "guard", "flag", "inline", "late")
    if form == "handler":
        caught = at.pick("...", "...", "...", "const Fault &", "const std::exception &")
        first = [at.failure()] if at.chance(0.1) else []
        last = at.pick(["throw;"], ["throw;"], ["throw;"], ["throw Other{};"], [])
        return [Block("try", risk), Block(f"catch ({caught})", first + undo + last)]
    if form == "inline":
        return [Block(f"if ({at.condition()})", [*undo, "throw Fault{};"])]
    if form == "late":
        return risk + undo + at.pick([], [at.failure()])
    if form == "guard":
        return [Block(f"Guard {guard}([&]", undo, ");"), *dismissed(at, risk, f"{guard}.dismiss();")]
    kept = at.fresh("kept")
    return [f"bool {kept} = false;", Block(f"Guard {guard}([&]", [Block(f"if (!{kept})", undo)], ");"),
            *dismissed(at, risk, f"{kept} = true;")]


def dismissed(at: Scope, risk: Code, dismiss: str) -> Code:
    if at.chance(0.65):
        return [*risk, dismiss]
    return at.pick(risk, [dismiss, *risk], [f"if ({at.condition()}) {dismiss}", *risk], [*risk, dismiss, at.failure()])


def restorer(at: Scope) -> Code:
    guard, place = at.fresh("guard"), at.number()
    steps: Code = [f"Restore {guard}({place});", f"{at.pick(place, place, at.number())} = {at.value()};"]
    if at.chance(0.15):
        steps.reverse()
    return [Block("", steps + dismissed(at, at.risk(), f"{guard}.dismiss();"))]


def reserved(at: Scope) -> Code:
    vector, turn = at.vector(), at.fresh("i")
    push = f"{vector}.push_back({at.pick('k', 'k', 'k', '3', 'checked(k)')});"
    room, appends = at.pick(("2", [push, push]), ("2", [push, push]), ("1", [push, push]), ("1", ["++a;", push]),
                            ("k", [f"for (unsigned {turn} = 0; {turn} {at.pick('<', '<', '<=')} k; ++{turn}) {push}"]))
    reserve = f"{vector}.reserve({vector}.size() + {room});"
    if at.chance(0.3):
        reserve = at.pick(f"{vector}.reserve({room});", f"{vector}.reserve({at.vector()}.size() + {room});",
                          f"if ({at.condition()}) {reserve}", f"{at.vector()}.reserve({vector}.size() + {room});")
    return [reserve, *(at.block() if at.chance(0.3) else []), *appends]


def copy_and_swap(at: Scope) -> Code:
    if not at.shrink():
        return reserved(at)
    vector, copy = at.vector(), at.fresh("copy")
    start = at.pick(*[f"auto {copy} = {vector};"] * 4, f"auto &{copy} = {vector};",
                    f"auto {copy} = std::move({vector});")
    return [start, f"{copy}.push_back(k);", *at.risk(vectors=(copy,)),
            at.pick(f"{vector}.swap({copy});", f"{vector} = std::move({copy});", f"{vector} = {copy};")]


def raw_block(at: Scope) -> Code:
    """Nothing jumps past the release, so only an exception loses the block."""
    raw = at.fresh("raw")
    acquire, risk = f"unsigned *{raw} = new unsigned({at.pick('k', 'checked(k)')});", at.risk(exits=())
    release = at.pick(f"delete {raw};", f"u.reset({raw});")
    caught = at.pick("...", "...", "const Fault &")
    guard = at.fresh("guard")
    return [Block("", at.pick(
        [acquire, *risk, release],
        [acquire, release, *risk],
        [acquire, Block("try", risk), Block(f"catch ({caught})", [f"delete {raw};", "throw;"]), release],
        [acquire, f"std::unique_ptr<unsigned> {guard}({raw});", *risk],
        [acquire, f"std::unique_ptr<unsigned> {guard}({raw});", f"{guard}.release();", *risk, release],
        [acquire, f"Guard {guard}([&] {{ delete {raw}; }});", *risk, f"{guard}.dismiss();",
         *at.pick([], [], [at.failure()]), release]))]
