struct Slot { int count; int label; Slot() : count(0), label(0) {} };
struct Item { Slot *slot; };
void transfer(Item &item, Slot &slot) { [&] { slot.count++; }(); item.slot = &slot; }

void drop(Item &item) { item.slot = nullptr; } // reported
void in_lambda(Slot &slot) { [&] { slot.count = 0; }(); } // reported

void calls_writer(Item &item, Slot &slot) { transfer(item, slot); }
void calls_the_culprit(Item &item) { drop(item); }
void other_field(Slot &slot) { slot.label = slot.count; }
int own_copy() { Slot slot; slot.count = 2; return slot.count; }
