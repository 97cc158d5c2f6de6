"""Random statements: writes, control flow, aliases and calls."""
from program import Block, Code
from scope import Scope


def failure(at: Scope) -> Code:
    return ["throw;" if at.handling and at.chance(0.3) else at.failure()]


def write(at: Scope) -> Code:
    if at.flags and at.chance(0.4):
        return [f"{at.pick(*at.flags)} = {at.pick('true', 'false', 'k > 1')};"]
    place, value = at.number(), at.value()
    return [at.pick(f"{place} = {value};", f"{place} += {value};", f"++{place};", f"--{place};",
                    f"{place} = checked({value});", f"std::swap({place}, {at.number()});", f"if (u) *u = {value};",
                    f"(void)({at.condition()} ? ++{place} : checked(k));")]


def container(at: Scope) -> Code:
    vector, value = at.vector(), at.value()
    if at.chance(0.3) and at.shrink():
        return [at.pick(f"{vector}.clear();", f"if (!{vector}.empty()) {vector}.pop_back();", "m.erase(k);",
                        f"{vector}.swap({at.vector()});", f"{vector}.resize(k);", "s = o.s;", "s.clear();",
                        f"{vector} = {at.vector()};", f"{{ auto taken = std::move({vector}); }}")]
    return [at.pick(f"{vector}.push_back({value});", f"{vector}.push_back(checked(k));", f"{vector}.reserve(k + 4);",
                    f"{vector}.emplace_back({value});", f"{vector}.insert({vector}.begin(), k);", "s += 'x';",
                    's.append("more than a short string holds");', f"m[k] = {value};", "m[k] = checked(k);",
                    "if (!m.emplace(k, 1u).second) throw Other{};", f"m.insert_or_assign(k, {value});", "u.reset();",
                    f"u = std::make_unique<unsigned>({value});", "u = std::move(o.u);",
                    f"for (auto &each : {vector}) each = {at.pick('k', 'checked(k)')};",
                    f"if (auto it = m.find(k); it != m.end()) it->second = {value};")]


def jump(at: Scope) -> Code:
    return [f"if ({at.condition()}) {at.pick(*at.exits)}"] if at.exits else write(at)


def branch(at: Scope) -> Code:
    if at.chance(0.15):
        return [Block("switch (k)", [Block(label, at.block() + at.pick([], ["break;"]))
                                     for label in ("case 1:", "default:")])]
    taken = Block(f"if ({at.condition()})", at.block() + ([at.pick(*at.exits)] if at.exits and at.chance(0.3) else []))
    return [taken, Block("else", at.block())] if at.chance(0.4) else [taken]


def loop(at: Scope) -> Code:
    turn, limit = at.fresh("i"), at.pick("k", "k", "2", "1")
    exits = (*at.exits, "break;", "continue;")
    body = at.block(exits=exits) + at.pick([], [], ["break;"], [f"if ({at.condition()}) {at.pick(*exits)}"])
    if at.chance(0.3):
        body = [Block(f"if ({turn} == {at.pick(0, 1)})", at.block(exits=exits)), *body]
    return at.pick([Block(f"for (unsigned {turn} = 0; {turn} < {limit}; ++{turn})", body)],
                   [f"unsigned {turn} = 0;", Block(f"while ({turn}++ < {limit})", body)],
                   [f"unsigned {turn} = 0;", Block("do", body, f" while (++{turn} < {limit});")])


CAUGHT = ("const Refined &", "const Fault &", "const std::bad_alloc &", "const std::logic_error &",
          "const std::exception &", "Other", "int", "...")


def handler(at: Scope) -> Code:
    code: Code = [Block("try", at.risk())]
    for index in sorted({at.pick(1, 1, 4, 7, 7, at.random.randrange(len(CAUGHT))) for _ in range(at.pick(1, 2))}):
        body = at.block(handling=True) if at.chance(0.5) else []
        code.append(Block(f"catch ({CAUGHT[index]})", body + at.pick([], [], [], ["throw;"], ["throw Other{};"])))
    return code


def flag(at: Scope) -> Code:
    name = at.fresh("flag")
    if at.chance(0.5):
        return [f"bool {name} = {at.pick('true', 'false', 'k > 1')};", *at.block(flags=(name,)),
                *at.block(flags=(name,))]
    between = at.block(flags=(name,)) if at.chance(0.3) else []
    return [f"bool {name} = false;", Block(f"if ({at.condition()})", [*write(at), f"{name} = true;"]), *between,
            Block(f"if ({at.pick('!', '!', '')}{name})", at.risk())]


def alias(at: Scope) -> Code:
    name, local = at.fresh("alias"), at.fresh("local")
    if at.chance(0.3):
        return [f"{at.pick('auto ', 'auto &')}{name} = {at.vector()};", *at.risk(vectors=(name,))]
    first, second = at.pick(local, local, at.number()), at.pick(local, at.number())
    place, code = at.pick(
        (name, [f"unsigned &{name} = {first};"]),
        (name, [f"unsigned &{name} = {at.condition()} ? {first} : {second};"]),
        (f"(*{name})", [f"unsigned *{name} = &{first};", f"if ({at.condition()}) {name} = &{second};"]),
        (f"{name}()", [f"auto {name} = [&]() -> unsigned & {{ return {first}; }};"]))
    return [f"unsigned {local} = k;", *code, f"{place} += 1;", *at.risk(numbers=(place, local))]


def closure(at: Scope) -> Code:
    name = at.fresh("step")
    body = at.block(exits=("return;",))
    calls = [at.pick(f"{name}();", f"if ({at.condition()}) {name}();") for _ in range(at.pick(1, 1, 2))]
    return [Block(f"auto {name} = [&]", body, ";"), *at.pick([], at.block()), *calls]


def call(at: Scope) -> Code:
    candidates = [each for each in at.earlier if each.call_depth() < 2 and (at.may_shrink or not each.shrinks)]
    if not candidates:
        return failure(at)
    callee = at.pick(*candidates)
    at.function.callees.append(callee)
    at.function.shrinks |= callee.shrinks
    amount = at.pick("k", "k", "0", "1", "2")

    def invoke(receiver: str, other: str, first: str, second: str) -> str:
        arguments = f"{other}, {first}, &{second}, {amount}"
        if at.topics:
            arguments += f", {at.value()}, {at.pick(first, at.number())}, "
            arguments += f"{{&{at.pick(second, at.number())}, &{at.vector()}}}, {at.pick(first, at.number(), 'k')}"
        text = f"{receiver}{callee.name}({arguments})"
        if callee.result == "bool" and at.chance(0.7):
            return f"if ({at.pick('', '!')}{text}) throw Other{{}};"
        return text + ";"

    if at.chance(0.55):
        return [invoke("", at.pick("o", "o", "*this"), at.number(), at.number())]
    copy, local = at.fresh("copy"), at.fresh("local")
    code: Code = [at.pick(f"Fixture {copy};", f"Fixture {copy}(*this);"), f"unsigned {local} = k;",
                  invoke(at.pick(f"{copy}.", f"{copy}.", ""), at.pick(copy, copy, "o"),
                         at.pick(local, local, at.number()), at.pick(local, f"{copy}.a", at.number()))]
    return code + [f"swap({copy});"] if at.chance(0.5) and at.shrink() else code
