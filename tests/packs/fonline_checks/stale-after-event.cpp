#include "engine.h"

using Ref = fo::ptr<fo::ServerEntity>;
extern fo::EntityEventWrapper OnMoved;
void send(Ref);
Ref next();
bool is_gone(Ref entity) { return entity->IsDestroyed(); }

void argument(Ref a) {
    OnMoved.Fire(a);
    a->Touch(); // reported
}

void owner(fo::ServerEntity *a) {
    a->OnTouched.Fire();
    a->touches = 0; // reported
}

void other_tested(Ref a, Ref b) {
    OnMoved.Fire(a, b);
    if (a->IsDestroyed())
        return;
    a->Touch();
    send(b); // reported
}

void tested_on_one_path(Ref a, bool careful) {
    OnMoved.Fire(a);
    if (careful && a->IsDestroyed())
        return;
    Ref copy = a;
    copy->Touch(); // reported
}

void next_turn(Ref a) {
    for (int i = 0; i < 2; i++) {
        a->Touch(); // reported
        OnMoved.Fire(a);
    }
}

void tested(Ref a, Ref b) {
    OnMoved.Fire(a, b);
    FO_VERIFY_AND_THROW(!a->IsDestroyed());
    if (is_gone(b))
        return;
    a->Touch();
    b->Touch();
}

void tested_by_a_lambda(Ref a) {
    auto has_left = [&] { return a->IsDestroyed(); };
    OnMoved.Fire(a);
    if (!has_left())
        a->Touch();
}

int before_and_harmless(Ref a, Ref bystander) {
    a->Touch();
    OnMoved.Fire(a);
    bystander->Touch();
    return a->GetId();
}

template <class T> struct view {
    template <class U> view(const fo::ptr<U> &other) : raw(other.raw) {}
    T *raw;
};
namespace fo { void ValidateEntityAccess(view<Entity>); }
void show(view<fo::Entity>);

void as_a_base(Ref a) {
    OnMoved.Fire(a);
    fo::ValidateEntityAccess(a);
    show(a); // reported
}

void a_new_one_each_turn() {
    for (int i = 0; i < 2; i++) {
        Ref a = next();
        a->Touch();
        OnMoved.Fire(a);
    }
}
