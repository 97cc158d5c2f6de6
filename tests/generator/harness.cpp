// Prints the worst level seen for each subject. It runs on every input, with each fault point failing in turn: first
// alone, then with all later ones, which reaches the throws inside handlers. Fault points are may_throw(), may_raise()
// and operator new. When an exception comes out, a changed value makes it Basic and a lost block makes it None.
#include "fixture.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>

unsigned g;
std::vector<unsigned> gv;
WITH_TOPICS(Chain ghead;)

namespace {
enum Level { NoThrow, Strong, Basic, None };
enum Filling { Empty, Full, Roomy, fillings };
enum Aliasing { Apart, SameArguments, OwnMembers, Elsewhere, aliasings };
constexpr unsigned k_limit = 4;

struct Input {
    int filling, aliasing;
    unsigned k;
    unsigned n = k;
    int extras = filling;               // how the members that topics add are filled
    const unsigned *boundary = nullptr; // the value of every number, in place of the filling's
};

struct Faults {
    long first = -1; // the point that fails; negative: none
    bool lasting = false;
    long passed = 0;
} faults;
long live_blocks = 0;

// Values only: addresses and capacities are not observable.
struct Digest {
    std::uint64_t value = 0;
    void add(std::uint64_t number) {
        value = (value ^ number) * 0x9e3779b97f4a7c15 + 1;
        value ^= value >> 29;
    }
    template <class Sequence> void add_all(const Sequence &sequence) {
        add(sequence.size());
        for (auto element : sequence) add(element);
    }
    template <class Pointer> void add_target(const Pointer &pointer) { add(pointer ? *pointer + std::uint64_t{1} : 0); }
#ifdef TOPICS
    void add_chain(const Chain &chain) {
        add(length(chain));
        for (const Node *node = chain.get(); node; node = node->next.get()) add(node->value);
    }
    void add_extras(const Extras &extras) {
        add_chain(extras.head);
        add_chain(extras.spare);
        add(extras.maybe.has_value());
        if (extras.maybe) add_target(*extras.maybe);
        add(extras.either.index());
        if (auto *number = std::get_if<0>(&extras.either)) add(*number);
        if (auto *owner = std::get_if<1>(&extras.either)) add_target(*owner);
        for (auto size : {extras.owners.size(), extras.keyed.size(), extras.raws.size()}) add(size);
        for (auto &owner : extras.owners) add_target(owner);
        for (auto &[key, owner] : extras.keyed) add(key), add_target(owner);
        for (auto *raw : extras.raws) add_target(raw);
        add(extras.hook ? extras.hook() + 1 : 0);
        add_target(extras.shared);
        const Narrow &z = extras.z;
        for (int number : {+z.byte, +z.tiny, +z.half, +z.small, +z.bits, +z.signed_bits}) add(number);
        add(z.wide);
    }
#endif
    void add_state(const State &state) {
        WITH_TOPICS(add_extras(state);)
        add(state.a);
        add(state.b);
        add_all(state.v);
        add_all(state.w);
        add_all(state.s);
        add(state.m.size());
        for (auto [key, mapped] : state.m) add(key), add(mapped);
        add_target(state.u);
    }
};

#ifdef TOPICS
constexpr unsigned boundaries[] = {0, 1, 7, 8, 127, 128, 255, 256, 0x7fff, 0x8000, 0xffff, 0x10000, 0x7ffffffe,
                                   0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff};

void set_numbers(State &state, unsigned value) {
    Narrow &z = state.z;
    z.byte = value, z.tiny = value, z.half = value, z.small = value, z.bits = value, z.signed_bits = value;
    z.wide = state.a = state.b = value;
}

void fill_extras(Extras &extras, int filling, unsigned base) {
    if (filling == Empty) return;
    for (int index = 0; index < 2 * filling - 1; ++index) append(extras.head, base + index);
    append(extras.spare, base + 6);
    extras.maybe.emplace(filling == Full ? new unsigned(base + 30) : nullptr);
    if (filling == Full) extras.either = std::make_unique<unsigned>(base + 31);
    if (filling == Roomy) extras.owners.reserve(8), extras.raws.reserve(8);
    extras.owners.push_back(std::make_unique<unsigned>(base + 32));
    extras.keyed[filling] = std::make_unique<unsigned>(base + 33);
    extras.raws.push_back(new unsigned(base + 34));
    extras.hook = [base] { return base + 35; };
    extras.shared = std::make_shared<unsigned>(base + 36);
}
#endif

// Full containers allocate on the next append; roomy ones don't.
void fill(State &state, int filling, unsigned base) {
    if (filling == Empty) return;
    state.a = base + filling;
    state.b = base + 5 - 2 * filling;
    if (filling == Roomy) state.v.reserve(8), state.w.reserve(8), state.s.reserve(64);
    state.v.assign({base + 1, base + 2});
    state.w.assign({base + 7});
    state.s.append(filling == Full ? 30 : 3, char('a' + base));
    state.m[filling] = base + 9;
    state.u.reset(new unsigned(base + 4));
}

Level run(const Subject &subject, Input input, long first, bool lasting) {
    const long blocks = live_blocks;
    State *self = make_fixture();
    Level level = NoThrow;
    {
        State other;
        unsigned x = input.filling, y = 11;
        fill(*self, input.filling, 0);
        fill(other, (input.filling + 1 + input.k % 2) % fillings, 10);
        g = 2 * input.filling;
        gv.assign(input.filling, 6);
#ifdef TOPICS
        fill_extras(*self, input.extras, 0);
        fill_extras(other, (input.extras + 1 + input.k % 2) % fillings, 10);
        for (int index = 0; index < input.extras; ++index) append(ghead, 40 + index);
        if (input.aliasing == Elsewhere) other.shared = self->shared;
        if (input.boundary) {
            x = y = g = *input.boundary;
            set_numbers(*self, x);
            set_numbers(other, x);
        }
        const struct {
            unsigned *wrapped;
            Handle handle;
            unsigned *seen;
        } handles[][aliasings] = {
            {{&other.b, {&self->b, &other.w}, &other.a}, {&x, {&x, &self->v}, &x},
             {&self->a, {&self->a, &self->w}, &self->a}, {&g, {&g, &gv}, &g}},
            {{&y, {&other.a, &other.v}, &y}, {&self->b, {&y, &gv}, &self->b},
             {&g, {&self->b, &self->v}, &g}, {&other.a, {&self->a, &other.w}, &other.a}}};
        const auto &more = handles[input.n / 2 % 2][input.aliasing];
#endif
        const auto snapshot = [&] {
            Digest digest;
            digest.add_state(*self);
            digest.add_state(other);
            digest.add_all(gv);
            WITH_TOPICS(digest.add_chain(ghead);)
            for (unsigned number : {x, y, g}) digest.add(number);
            return digest.value;
        };
        const struct {
            State *o;
            unsigned *r, *p;
        } choices[aliasings] = {
            {&other, &x, &y}, {self, &x, &x}, {&other, &self->a, &self->b}, {&other, &g, &self->a}};
        const auto &arguments = choices[input.aliasing];
        const auto before = snapshot();
        faults = {first, lasting, 0};
        try {
            subject.call(*self, *arguments.o, *arguments.r, arguments.p, input.k
                         WITH_TOPICS(, input.n, *more.wrapped, more.handle, *more.seen));
        } catch (...) {
            level = snapshot() == before ? Strong : Basic;
        }
        faults.first = -1;
    }
    drop_fixture(self);
    std::vector<unsigned>().swap(gv);
    WITH_TOPICS(ghead.reset();)
    return level != NoThrow && live_blocks > blocks ? None : level;
}

Level worst_on(const Subject &subject, Input input) {
    Level worst = NoThrow;
    for (long first = 0;; ++first) {
        worst = std::max(worst, run(subject, input, first, false));
        if (faults.passed <= first) return worst;
        if (faults.passed > first + 1) worst = std::max(worst, run(subject, input, first, true));
    }
}

Level worst_of(const Subject &subject) {
    Level worst = NoThrow;
    for (int filling = 0; filling < fillings; ++filling)
        for (int aliasing = 0; aliasing < aliasings; ++aliasing)
            for (unsigned k = 0; k < k_limit && worst != None; ++k)
                worst = std::max(worst, worst_on(subject, {filling, aliasing, k}));
#ifdef TOPICS
    // Each boundary meets itself, a small number and the largest as `n`, while the other inputs take turns.
    int turn = 0;
    for (const unsigned &boundary : boundaries)
        for (unsigned n : {boundary, boundary, boundary, 1u, 0xffffffffu}) {
            const Input input = {turn % fillings, turn / fillings % aliasings, turn % k_limit, n,
                                 turn / (fillings * aliasings) % fillings, &boundary};
            if (worst != None) worst = std::max(worst, worst_on(subject, input));
            ++turn;
        }
#endif
    return worst;
}
} // namespace

bool fault_due() noexcept {
    if (faults.first < 0) return false;
    const long point = faults.passed++;
    return faults.lasting ? point >= faults.first : point == faults.first;
}

void *operator new(std::size_t size) {
    void *block = fault_due() ? nullptr : std::malloc(size ? size : 1);
    if (!block) throw std::bad_alloc{};
    ++live_blocks;
    return block;
}
void operator delete(void *block) noexcept {
    live_blocks -= block != nullptr;
    std::free(block);
}
void operator delete(void *block, std::size_t) noexcept { operator delete(block); }

int main() {
    static const char *const names[] = {"NoThrow", "Strong", "Basic", "None"};
    for (const Subject *subject = subjects; subject->name; ++subject) {
        std::printf("%s\t", subject->name);
        std::fflush(stdout); // a crash leaves its subject's name as the last output
        std::puts(names[worst_of(*subject)]);
    }
}
