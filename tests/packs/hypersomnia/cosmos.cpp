// A stand-in of our own with Hypersomnia's names. A comment at a line's end names the check that must report it.
#include <set>
#include <vector>

void log_ensure(const char *);
void LOG(const char *);
#define ensure(x) \
    if (!(x))     \
    log_ensure(#x)

namespace components {
struct item {
    int charges;
    int current_slot;
};
struct rigid_body {
    float velocity;
    float special;
};
struct overridden_geo {
    float size;
};
} // namespace components

struct entity_solvable_meta {
    int flavour_id;
};
struct items_of_slots_cache {
    std::vector<int> tracked_children;
};
struct b2Body {
    float m_linearVelocity;
    void SetLinearVelocity(float v) { m_linearVelocity = v; }
};
struct flavour_id_cache {
    std::set<int> caches;
};
struct physics_world_cache {
    void infer_colliders_from_scratch(int);
};

struct cosmos {
    std::vector<entity_solvable_meta> entities;
    items_of_slots_cache slots;
    flavour_id_cache flavour_ids;
    physics_world_cache physics;
    int profiler;
};

bool query_transfer_result(const cosmos &, int slot);

void assign_parenthood(cosmos &cosm, int slot)
{
    ensure(slot >= 0);
    cosm.slots.tracked_children.push_back(slot);
}

void transfer(cosmos &cosm, components::item &item, int slot)
{
    if (!query_transfer_result(cosm, slot))
        return;
    item.current_slot = slot;
    assign_parenthood(cosm, slot);
}

void transfer_unasked(cosmos &cosm, components::item &item, int slot)
{
    item.current_slot = slot; // sensitive-write
    assign_parenthood(cosm, slot);
}

void transfer_untracked(components::item &item, int slot)
{
    item.current_slot = slot; // stale-cache
}

void set_charges(components::item &item, int charges)
{
    ensure(charges > 0);
    LOG("charges");
    item.charges = charges;
}

void set_velocity(components::rigid_body &data, b2Body *found, float v)
{
    data.velocity = v;
    if (const auto body = found)
        body->SetLinearVelocity(v);
}

void set_velocity_alone(components::rigid_body &data, float v)
{
    data.velocity = v; // stale-cache
}

void resize(cosmos &cosm, components::overridden_geo &geo)
{
    geo.size = 2;
    cosm.physics.infer_colliders_from_scratch(0);
}

void resize_alone(components::overridden_geo &geo)
{
    geo.size = 2; // stale-cache
}

void delete_entity(cosmos &cosm)
{
    cosm.flavour_ids.caches.erase(cosm.entities.back().flavour_id);
    cosm.entities.pop_back();
}

void free_entity(cosmos &cosm)
{
    cosm.entities.pop_back(); // stale-cache
}

int calc_charges(cosmos &cosm, const components::item &item)
{
    ++cosm.profiler;
    return item.charges;
}

int find_charges(components::item &item)
{
    return item.charges--; // impure-getter
}

struct branch {
    components::overridden_geo geo;
    branch *left, *middle, *right;
};

void resize_tree(cosmos &cosm, branch &top)
{
    top.geo.size = 2;
    if (top.left) {
        resize_tree(cosm, *top.left);
        resize_tree(cosm, *top.middle);
        resize_tree(cosm, *top.right);
    }
    cosm.physics.infer_colliders_from_scratch(0);
}
