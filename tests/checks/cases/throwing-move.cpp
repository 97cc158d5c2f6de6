#include <string>
struct Copies {
    std::string name;
    Copies(Copies &&other) : name(other.name) {} // reported
    Copies &operator=(Copies &&other) { name = other.name; return *this; } // reported
    void swap(Copies &other) { std::string kept = name; name = other.name; other.name = kept; } // reported
    Copies(const Copies &other) : name(other.name) {}
    void swap(int, int) { name += "swapped"; }
};
void swap(Copies &a, Copies &b) { a.swap(b); } // reported

struct Moves {
    std::string name;
    Moves(Moves &&other) : name(std::move(other.name)) {}
    void swap(Moves &other) { name.swap(other.name); }
};
