// A member that guards a lazy set-up, and correct code that looks like it.
#include "prelude.hpp"
#include <memory>

inline int make() { may_throw(); return 7; }
extern "C" int create(int *out);
inline void verify(int status) { if (status) throw Fault{}; }

struct Lazy {
    int image = 0, view = 0;
    void ensure() { // expect: None/out-of-sync guard_is_made_first
        if (image == 0) { image = make(); view = make(); }
    }
    void ensure_last() { // expect: Basic guard_is_made_last
        if (image == 0) { view = make(); image = make(); }
    }
    void ensure_or_reset() { // expect: Strong handler_resets_the_guard
        if (image != 0) return;
        image = make();
        try { view = make(); } catch (...) { image = 0; throw; }
    }
    void ensure_and_use() { // expect: Basic throw_after_the_set_up
        if (image == 0) { int made = make(); image = make(); view = made; }
        may_throw();
    }
};

struct Once {
    bool ready = false;
    int table = 0;
    void ensure() { // expect: None/out-of-sync flag_is_set_first
        if (!ready) { ready = true; table = make(); }
    }
};

struct Owned {
    std::unique_ptr<int> first, second;
    void ensure() { // expect: None/out-of-sync owner_is_the_guard
        if (!first) { first = std::make_unique<int>(); second = std::make_unique<int>(); }
    }
};

struct Outputs {
    int image = 0, view = 0;
    void ensure() { // expect: None/out-of-sync second_status_fails
        if (image == 0) { verify(create(&image)); verify(create(&view)); }
    }
    void ensure_one(int n) { // expect: Basic only_the_guards_status_fails assumed
        if (image == 0) { verify(create(&image)); view = n; }
    }
};

struct Attempt {
    bool tried = false;
    int extra = 0;
    int get() { // expect: Basic absence_is_tolerated
        if (!tried) { tried = true; extra = make(); }
        if (extra) return extra;
        return 1;
    }
};

struct Independent {
    int image = 0, label = 0;
    void rename(int n) { label = n; }
    void ensure() { // expect: Basic member_has_another_source
        if (image == 0) { image = make(); label = make(); }
    }
};

struct Surface {
    int image = 0, view = 0;
};
struct SurfaceRef {
    Surface *p;
    Surface *operator->() const { return p; }
};
extern "C" int create_sized(int size, int *out);
inline void allocate(int size, int &out) { verify(create_sized(size, &out)); }
void ensure(SurfaceRef s) { // expect: None/out-of-sync arguments_in_either_order
    if (s->image == 0) {
        allocate(make(), s->image);
        int status = create_sized(make(), &s->view);
        verify(status);
    }
}
