#include "engine.h"

namespace fo {
struct Critter : ServerEntity {
    void AddUnflagged(int item) {
        FO_VALIDATE_ENTITY(NONE); // NOT_DESTROYING
        _invItems.push_back(item); // reported
    }
    void AddBare(int item) {
        _invItems.emplace_back(item); // reported
    }
    void Quiet() noexcept { // reported
        FO_VALIDATE_ENTITY(NOT_DESTROYING);
    }
    void AddFlagged(int item) {
        FO_STACK_TRACE_ENTRY();
        FO_VALIDATE_ENTITY(NOT_DESTROYING);
        _invItems.push_back(item);
    }
    void AddQuietly(int item) noexcept {
        FO_VALIDATE_ENTITY(NONE);
        _invItems.push_back(item);
    }
    void Remove() { _invItems.pop_back(); }
    void Note(int item) { _notes.push_back(item); }
    vector<int> _invItems, _notes;
};

struct Chest : ServerEntity {
    void Quiet() noexcept { FO_VALIDATE_ENTITY(NOT_DESTROYING); }
};
} // namespace fo
