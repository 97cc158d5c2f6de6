"""Linked nodes that own each other. Any two chains may be the same one, so no statement links one into another
without taking it out first."""
from holders import Holder, holding
from idioms import Change, protected
from program import Block, Code
from scope import Scope
from topic import Topic


def chain(at: Scope) -> str:
    return at.pick(*at.chains)


def node(at: Scope) -> str:
    return f"std::make_unique<Node>({at.pick('k', 'k + 20', 'checked(k)')})"


def condition(at: Scope) -> str:
    first = chain(at)
    return at.pick(first, f"!{first}", f"({first} && {first}->next)", f"length({first}) > k",
                   f"({first} && {first}->value == k)")


def edit(at: Scope) -> Code:
    first, second = chain(at), chain(at)
    return [at.pick(
        f"{first}.reset();", f"{first} = {node(at)};", f"{first} = std::move({second});", f"{first}.swap({second});",
        f"{first} = clone({second});", f"append({first}, k);", f"bump_from_end({first}.get());",
        f"if ({first}) {first} = std::move({first}->next);",
        f"if ({first}) {second} = std::move({first}->next);", f"if ({first}) {first}->next = {node(at)};",
        f"if ({first}) {first}->next.reset();", f"if ({first} && {first}->next) ++{first}->next->value;",
        f"{{ auto rest = std::move({second}); if ({first}) {first}->next = std::move(rest); }}",
        f"while ({first}) {{ {at.pick('', 'may_throw(); ')}{first} = std::move({first}->next); }}",
        f"for (Node *each = {first}.get(); each; each = each->next.get()) each->value = {at.pick('k', 'checked(k)')};",
        f"{{ Chain *end = &{first}; while (*end) end = &(*end)->next; *end = {node(at)}; }}")]


def pushed(at: Scope) -> Change:
    place, fresh = chain(at), at.fresh("fresh")
    return Change([f"Chain {fresh} = {node(at)};"],
                  [f"{fresh}->next = std::move({place});", f"{place} = std::move({fresh});"],
                  [at.pick(*[f"if ({place}) {place} = std::move({place}->next);"] * 3, f"{place}.reset();")])


def taken(at: Scope) -> Change:
    place, old = chain(at), at.fresh("old")
    back = f"{at.pick(place, place, place, chain(at))} = std::move({old});"
    do, undo = at.pick(
        ([f"{old} = std::move({place});"], back), ([f"{old}.swap({place});"], f"{place}.swap({old});"),
        ([f"{old} = std::exchange({place}, {node(at)});"], back),
        ([f"{old} = std::move({place});", f"{place} = {node(at)};"], back),
        ([f"{old} = std::move({place});", f"if ({old}) {old}->next.reset();"], back),
        ([f"{old} = std::move({place});", f"if ({old} && {old}->next) ++{old}->next->value;"], back),
        ([f"if ({place}) {old} = std::move({place}->next);"], f"if ({place}) {place}->next = std::move({old});"),
        ([f"{old} = std::move({place});", f"if ({old}) {place} = std::move({old}->next);"],
         f"if ({old}) {{ {old}->next = std::move({place}); {back} }}"))
    return Change([f"Chain {old};"], do, [undo])


def rebuilt(at: Scope) -> Code:
    """A local chain, which unwinding destroys, and which may hold the nodes of an observable one."""
    place, local = chain(at), at.fresh("chain")
    start = at.pick(
        [f"Chain {local} = clone({place});"], [f"Chain {local} = {node(at)};"],
        [f"Chain {local} = std::move({place});"], [f"Chain &{local} = {place};"],
        [f"Chain {local} = {node(at)};", f"{local}->next = {at.pick('std::move', 'clone')}({place});"],
        [f"Chain {local};", Block(f"while ({place})", [
            f"Chain first = std::move({place});", f"{place} = std::move(first->next);",
            *at.pick([], ["may_throw();"]), f"first->next = std::move({local});", f"{local} = std::move(first);"])])
    end = at.pick([f"{place} = std::move({local});"], [f"{place}.swap({local});"], [])
    return [Block("", [*start, *at.risk(chains=(local,)), *end])]


def released(at: Scope) -> Code:
    place, raw = chain(at), at.fresh("raw")
    source = at.pick(f"{place}.release()", f"clone({place}).release()", "new Node(k)",
                     f"{place} ? {place}->next.release() : nullptr")
    adopt = at.pick(f"{place}.reset({raw});", f"delete {raw};")
    risk = at.risk(exits=())
    if at.chance(0.6):
        risk = [Block("try", risk), Block(f"catch ({at.pick('...', '...', 'const Fault &')})", [adopt, "throw;"])]
    return [Block("", [f"Node *{raw} = {source};", *risk, adopt])]


def linked(depth: int) -> Holder:
    """Holds its value in the node at this depth of a chain whose other nodes are empty."""
    last = "{0}" + "->next" * depth
    grow = "".join(f"{{0}}{'->next' * level} = std::make_unique<Link<std::optional<{{type}}>>>(); "
                   for level in range(depth + 1))
    return Holder("std::unique_ptr<Link<std::optional<{type}>>>", f"{grow}{last}->value.emplace({{1}});",
                  (f"(*{last}->value)",), ("{0}.reset();", f"{last}.reset();"))


def carrying(at: Scope) -> Code:
    if at.chance(0.7):
        return holding(at, linked(at.pick(0, 1, 1, 2)))
    place, local = at.number(), at.fresh("chain")
    make = "std::make_unique<Link<Decrement>>"
    end = at.pick(f"{local}->next->value.dismiss();", f"{local}->value.dismiss();", f"{local}->next.reset();")
    start = [f"auto {local} = {make}(nullptr);", f"{local}->next = {make}(&{place});", *at.pick([], [f"++{place};"])]
    return [Block("", start + protected(at, at.risk(), [end]))]


TOPIC = Topic(simple=[edit], compound=[rebuilt, rebuilt, released, carrying], changes=[pushed, taken, taken],
              conditions=[condition])
