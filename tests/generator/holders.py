"""Standard owners and containers, alone or nested, that hold guards, owners and raw pointers."""
from dataclasses import dataclass

from idioms import Change, dismissed
from program import Block, Code
from scope import Scope
from topic import Topic


@dataclass(frozen=True)
class Holder:
    """Patterns for one that gets a single value: {0} is the holder, {1} the arguments and {type} the value's type."""
    type: str
    put: str
    gets: tuple[str, ...]
    clears: tuple[str, ...]


VECTOR = Holder("std::vector<{type}>", "{0}.emplace_back({1});", ("{0}.back()", "{0}[0]", "(*{0}.begin())"),
                ("{0}.clear();", "{0}.pop_back();"))
SHARED = Holder("std::shared_ptr<{type}>", "{0} = std::make_shared<{type}>({1});", ("(*{0})",),
                ("{0}.reset();", "{0} = nullptr;"))
UNMOVING = (
    Holder("std::optional<{type}>", "{0}.emplace({1});", ("(*{0})", "{0}.value()"),
           ("{0}.reset();", "{0} = std::nullopt;")),
    Holder("std::variant<int, {type}>", "{0}.emplace<1>({1});", ("std::get<1>({0})", "(*std::get_if<1>(&{0}))"),
           ("{0}.emplace<0>(0);",)),
    Holder("std::map<unsigned, {type}>", "{0}.try_emplace(k{comma}{1});", ("{0}.begin()->second", "{0}.at(k)"),
           ("{0}.clear();", "{0}.erase(k);")),
    Holder("std::list<{type}>", "{0}.emplace_front({1});", ("{0}.front()",), ("{0}.clear();", "{0}.pop_front();")),
    Holder("std::unique_ptr<{type}>", "{0} = std::make_unique<{type}>({1});", ("(*{0})",), ("{0}.reset();",)),
    SHARED)


@dataclass(frozen=True)
class Held:
    """A local holder. `value` is defined after `put` and until `clear`."""
    declare: str
    put: str
    value: str
    clear: str


def held(at: Scope, layers: tuple[Holder, ...], value_type: str, arguments: str) -> Held:
    """`layers` are nested, outermost first."""
    types = [value_type]
    for layer in reversed(layers):
        types.insert(0, layer.type.format(type=types[0]))
    name = value = at.fresh("held")
    puts, clears = [], []
    for depth, layer in enumerate(layers, 1):
        given = arguments if depth == len(layers) else ""
        puts.append(layer.put.format(value, given, type=types[depth], comma=", " * bool(given)))
        clears.append(at.pick(*layer.clears).format(value))
        value = at.pick(*layer.gets).format(value)
    return Held(f"{types[0]} {name};", " ".join(puts), value, at.pick(*clears))


def held_guard(at: Scope, layers: tuple[Holder, ...]) -> Code:
    place = at.number()
    guard = held(at, layers, "Decrement", f"&{place}")
    start = at.pick([guard.put, f"++{place};"], [guard.put, f"++{place};"], [f"++{place};", guard.put], [guard.put],
                    [guard.put, f"++{place};", f"{guard.value}.place = &{at.number()};"])
    end = at.pick(f"{guard.value}.dismiss();", f"{guard.value}.dismiss();", guard.clear)
    return [guard.declare, *start, *dismissed(at, at.risk(), end)]


def held_owner(at: Scope, layers: tuple[Holder, ...]) -> Code:
    source = at.pick("std::move(u)", "u.release()", "new unsigned(k)", "std::make_unique<unsigned>(k)")
    owner = held(at, layers, "std::unique_ptr<unsigned>", source)
    back, risk = f"u = std::move({owner.value});", at.risk()
    if at.chance(0.4):
        risk = [Block("try", risk), Block("catch (...)", [back, "throw;"])]
    use = at.pick([], [], [f"if ({owner.value}) ++*{owner.value};"], [f"u.swap({owner.value});"])
    return [owner.declare, owner.put, *use, *risk, *at.pick([], [back], [owner.clear])]


def held_block(at: Scope, layers: tuple[Holder, ...]) -> Code:
    """Nothing jumps past the release, so only an exception loses the block."""
    is_late = at.chance(0.6)
    raw = held(at, layers, "unsigned *", "nullptr" if is_late else "new unsigned(k)")
    release, risk = at.pick(f"delete {raw.value};", f"u.reset({raw.value});"), at.risk(exits=())
    rest = at.pick([*risk, release], [release, *risk],
                   [Block("try", risk), Block("catch (...)", [f"delete {raw.value};", "throw;"]), release],
                   [Block(f"Guard {at.fresh('guard')}([&]", [f"delete {raw.value};"], ");"), *risk])
    return [raw.declare, raw.put, *[f"{raw.value} = new unsigned(k);"] * is_late, *rest]


def held_pointer(at: Scope, layers: tuple[Holder, ...]) -> Code:
    local = at.fresh("local")
    target = at.pick(local, at.number(), at.number())
    value_type, source, access = at.pick(
        ("unsigned *", f"&{target}", "(*{})"), ("std::reference_wrapper<unsigned>", target, "{}.get()"),
        ("unsigned", target, "{}"),
        ("std::shared_ptr<unsigned>", at.pick("shared ? shared : ", "") + "std::make_shared<unsigned>(k)", "(*{})"))
    pointer = held(at, layers, value_type, source)
    place = access.format(pointer.value)
    return [f"unsigned {local} = k;", pointer.declare, pointer.put, *at.pick([], [f"{place} += 1;"]),
            *at.risk(numbers=(place, target))]


def holding(at: Scope, *layers: Holder) -> Code:
    return [Block("", at.pick(held_guard, held_guard, held_owner, held_block, held_pointer)(at, layers))]


def local_holder(at: Scope) -> Code:
    return holding(at, *(at.pick(VECTOR, *UNMOVING) for _ in range(at.pick(1, 1, 1, 2))))


def local_function(at: Scope) -> Code:
    """A std::function that holds a pointer, or the last owner of a guard."""
    name, place = at.fresh("action"), at.number()
    captures, body = at.pick((f"to = &{place}", "++*to;"), ("to = shared", "if (to) ++*to;"),
                             (f"copy = {place}", "++copy;"), (f"to = std::ref({place})", "++to.get();"),
                             *[(f"guard = std::make_shared<Decrement>(&{place})", "guard->dismiss();")] * 3)
    copy = at.pick([], [], [f"auto {at.fresh('copy')} = {name};"], [f"++{place};"], [f"++{place};"])
    return [Block("", [f"std::function<void()> {name} = [{captures}]() mutable {{ {body} }};", *copy,
                       *dismissed(at, at.risk(), at.pick(f"{name}();", f"{name}();", f"{name} = nullptr;"))])]


def held_undo(at: Scope, risk: Code, undo: Code) -> Code:
    action, kept = at.fresh("undo"), at.fresh("kept")
    if at.chance(0.6):
        guard = held(at, (at.pick(*UNMOVING),), f"Guard<decltype({action})>", action)
        return [Block(f"auto {action} = [&]", undo, ";"), guard.declare, guard.put,
                *dismissed(at, risk, f"{guard.value}.dismiss();")]
    owner = at.fresh("owner")
    arm = at.pick(f"std::shared_ptr<void> {owner}(nullptr, {action});",
                  f"std::unique_ptr<void, decltype({action})> {owner}({at.pick('this', 'this', 'nullptr')}, {action});",
                  f"std::function<void(void *)> {owner} = {action}; "
                  f"Guard {at.fresh('guard')}([&] {{ {owner}(nullptr); }});")
    return [f"bool {kept} = false;", Block(f"auto {action} = [&](void *)", [Block(f"if (!{kept})", undo)], ";"), arm,
            *dismissed(at, risk, f"{kept} = true;")]


def owner(at: Scope) -> str:
    return at.pick("std::make_unique<unsigned>(k)", "std::make_unique<unsigned>(checked(k))", "std::move(u)")


def member(at: Scope) -> Code:
    made = owner(at)
    return [at.pick(
        f"maybe = {made};", "maybe.emplace(new unsigned(k));", "maybe.reset();", "if (maybe) u = std::move(*maybe);",
        "if (maybe && *maybe) ++**maybe;", "maybe.swap(o.maybe);", "(void)maybe.value();",
        f"either = {made};", "either = checked(k);", "u = std::move(std::get<1>(either));", "++std::get<0>(either);",
        "if (auto *in = std::get_if<1>(&either); in && *in) ++**in;",
        f"owners.push_back({made});", "owners.emplace_back(new unsigned(k));", "owners.clear();", "owners.resize(k);",
        "for (auto &each : owners) if (each) *each = checked(k);", "u = std::move(owners.at(k));",
        f"keyed[k] = {made};", f"keyed.emplace(k, {made});", f"keyed.try_emplace(k, {made});", "keyed.erase(k);",
        "keyed[k].reset(new unsigned(k));", "if (auto taken = keyed.extract(k)) may_throw();",
        f"shared = {made};", "shared = o.shared;", "shared.reset(new unsigned(k));", "shared.reset(u.release());",
        "if (auto copy = shared) ++*copy;", "if (auto copy = std::weak_ptr<unsigned>(shared).lock()) ++*copy;",
        "raws.push_back(new unsigned(k));", "raws.push_back(u.release());",
        "raws.reserve(raws.size() + 1); raws.push_back(new unsigned(k));",
        "raws.push_back(nullptr); raws.back() = new unsigned(k);", "raws.push_back(u.get()); u.release();",
        "if (!raws.empty()) { unsigned *last = raws.back(); raws.pop_back(); may_throw(); delete last; }",
        "hook = [k] { return k; };", "hook = [copy = v] { return unsigned(copy.size()); };", "hook = o.hook;",
        "hook = nullptr;")]


def member_change(at: Scope) -> Change:
    saved, made = at.fresh("saved"), owner(at)
    if at.chance(0.3):
        return at.pick(Change([], [f"owners.push_back({made});"], ["if (!owners.empty()) owners.pop_back();"]),
                       Change([f"bool {saved} = false;"], [f"{saved} = keyed.try_emplace(k, {made}).second;"],
                              [f"if ({saved}) keyed.erase(k);"]),
                       Change(at.pick([], ["if (maybe) throw Other{};"]), [f"maybe = {made};"], ["maybe.reset();"]))
    place, do = at.pick(("maybe", f"maybe = {made};"), ("either", f"either = {made};"), ("owners", "owners.resize(k);"),
                        ("keyed", "keyed[k];"), ("hook", "hook = [k] { return k; };"), ("shared", f"shared = {made};"),
                        ("shared", "if (shared) ++*shared;"))
    undo = at.pick(f"{place} = std::move({saved});", f"{place}.swap({saved});")
    if place in ("hook", "shared") and at.chance(0.6):
        return Change([f"auto {saved} = {place};"], [do], [undo])
    take = at.pick(f"{saved} = std::move({place});", f"{saved}.swap({place});")
    return Change([f"decltype({place}) {saved};"], [take, *at.pick([], [do])], [undo])


def condition(at: Scope) -> str:
    return at.pick("maybe", "(maybe && !*maybe)", "either.index()", "owners.empty()", "keyed.count(k)", "shared",
                   "shared == o.shared", "!hook")


TOPIC = Topic(simple=[member], compound=[local_holder] * 4 + [local_function], changes=[member_change],
              protections=[held_undo], conditions=[condition])
