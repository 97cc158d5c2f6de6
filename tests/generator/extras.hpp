// What the topics add to the fixture. fixture.hpp includes it when TOPICS is defined.
#pragma once
#include <functional>
#include <list>
#include <optional>
#include <variant>

template <class Value> struct Link {
    template <class... Arguments>
    explicit Link(Arguments &&...arguments) : value(std::forward<Arguments>(arguments)...) {}
    Value value;
    std::unique_ptr<Link> next;
};
using Node = Link<unsigned>;
using Chain = std::unique_ptr<Node>;

inline Chain clone(const Chain &from) {
    if (!from) return nullptr;
    Chain copy = std::make_unique<Node>(from->value);
    copy->next = clone(from->next);
    return copy;
}
inline unsigned length(const Chain &chain) { return chain ? 1 + length(chain->next) : 0; }
inline void append(Chain &chain, unsigned value) {
    if (chain) append(chain->next, value);
    else chain = std::make_unique<Node>(value);
}
inline void bump_from_end(Node *node) {
    if (!node) return;
    bump_from_end(node->next.get());
    node->value = checked(node->value + 1);
}

// A guard that a vector can hold.
struct Decrement {
    explicit Decrement(unsigned *place) : place(place) {}
    Decrement(Decrement &&from) noexcept : place(std::exchange(from.place, nullptr)) {}
    ~Decrement() { if (place) --*place; }
    void dismiss() { place = nullptr; }
    unsigned *place;
};

struct Handle {
    unsigned *to;
    std::vector<unsigned> *items;
};

template <class Error> Error instance;

struct Narrow {
    unsigned char byte;
    signed char tiny;
    unsigned short half;
    short small;
    unsigned long long wide;
    unsigned bits : 3;
    int signed_bits : 4;
};

extern Chain ghead;

// A copy shares `shared`, and starts with its other holders empty.
struct Extras {
    Extras() = default;
    Extras(const Extras &from) : head(clone(from.head)), shared(from.shared), z(from.z) {}
    ~Extras() { for (unsigned *raw : raws) delete raw; }
    void swap(Extras &with) noexcept {
        head.swap(with.head);
        shared.swap(with.shared);
        std::swap(z, with.z);
    }

    Chain head, spare;
    std::optional<std::unique_ptr<unsigned>> maybe;
    std::variant<unsigned, std::unique_ptr<unsigned>> either;
    std::vector<std::unique_ptr<unsigned>> owners;
    std::map<unsigned, std::unique_ptr<unsigned>> keyed;
    std::vector<unsigned *> raws;
    std::function<unsigned()> hook;
    std::shared_ptr<unsigned> shared;
    Narrow z{};
};
