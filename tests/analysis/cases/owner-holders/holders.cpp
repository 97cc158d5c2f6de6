// What standard owners and containers do, and fail to do, with the objects in them.
#include "prelude.hpp"
#include <algorithm>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct Shape {
    int sides = 3;
    std::unique_ptr<Shape> clone() const { return std::make_unique<Shape>(*this); }
};

// Destructors that run during unwinding

struct Span {
    int &finished;
    ~Span() { ++finished; }
};

void traced_request(int &finished) { // expect: Basic held_destructor_unique_ptr
    auto span = std::make_unique<Span>(finished);
    may_throw();
}

struct Receipt {
    int *printed = nullptr;
    ~Receipt() {
        if (printed) ++*printed;
    }
};

void check_out(int till, int &printed) { // expect: Basic held_destructor_map
    std::map<int, Receipt> receipts;
    receipts[till].printed = &printed;
    may_throw();
}

void check_out_then_arm(int &printed) { // expect: Strong held_destructor_armed_last
    auto receipt = std::make_unique<Receipt>();
    may_throw();
    receipt->printed = &printed;
}

// Raw pointers inside a local container

struct Layer {
    std::string name;
    Shape *mask = nullptr;
};

// An owner inside an optional

void draw_outline(bool outlined) { // expect: Strong optional_owner_emplace
    std::optional<std::unique_ptr<Shape>> outline;
    if (outlined) outline.emplace(new Shape);
    may_throw();
}

void draw_raw_outline(bool outlined) { // expect: None/leak optional_owner_raw
    std::optional<Shape *> outline;
    if (outlined) outline.emplace(new Shape);
    may_throw();
    if (outline) delete *outline;
}

struct Scene {
    Shape *draft = new Shape;
    std::unique_ptr<Shape> sketch = std::make_unique<Shape>();
    std::shared_ptr<Shape> published;
    std::vector<Shape *> owned;
    std::map<int, std::unique_ptr<Shape>> symbols;

    ~Scene() {
        delete draft;
        for (Shape *shape : owned) delete shape;
    }

    // A shared_ptr that cannot allocate its count deletes the pointer that it was given.
    void publish_draft() { // expect: None/dangling shared_adopts_member
        published.reset(draft);
        draft = nullptr;
    }

    // From a unique_ptr, it leaves the source alone.
    void publish_sketch() { // expect: Strong shared_adopts_from_unique
        published = std::move(sketch);
    }

    void add_all_unreserved(const std::map<int, Shape> &library) { // expect: None/leak reserved_loop_missing
        for (const auto &[id, shape] : library) owned.push_back(new Shape(shape));
    }

    void import_symbols(const std::map<int, std::unique_ptr<Shape>> &from) { // expect: Basic map_clone_each
        for (const auto &[id, shape] : from) symbols[id] = shape->clone();
    }
};
