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

namespace {
enum Level { NoThrow, Strong, Basic, None };
enum Filling { Empty, Full, Roomy, fillings };
enum Aliasing { Apart, SameArguments, OwnMembers, Elsewhere, aliasings };
constexpr unsigned k_limit = 4;

struct Input {
    int filling, aliasing;
    unsigned k;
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
    void add_state(const State &state) {
        add(state.a);
        add(state.b);
        add_all(state.v);
        add_all(state.w);
        add_all(state.s);
        add(state.m.size());
        for (auto [key, mapped] : state.m) add(key), add(mapped);
        add(state.u ? *state.u + std::uint64_t{1} : 0);
    }
};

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
        const auto snapshot = [&] {
            Digest digest;
            digest.add_state(*self);
            digest.add_state(other);
            digest.add_all(gv);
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
            subject.call(*self, *arguments.o, *arguments.r, arguments.p, input.k);
        } catch (...) {
            level = snapshot() == before ? Strong : Basic;
        }
        faults.first = -1;
    }
    drop_fixture(self);
    std::vector<unsigned>().swap(gv);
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
