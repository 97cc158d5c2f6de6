#include <string>
struct Copies {
    std::string name;
    Copies(Copies &&other) : name(other.name) {} // reported
    Copies &operator=(Copies &&other) { name = other.name; return *this; } // reported
    void swap(Copies &other) { std::string kept = name; name = other.name; other.name = kept; } // reported
    Copies(const Copies &other) : name(other.name) {}
    void swap(int, int) { name += "swapped"; }
    void swap(int) { name += "swapped"; }
    void swap(const std::string &with) { name = with; }
};
void swap(Copies &a, Copies &b) { a.swap(b); } // reported

struct Proxy { std::string *name; };
void swap(Proxy a, Proxy b) { std::string kept = *a.name; *a.name = *b.name; *b.name = kept; } // reported

template <class T> struct Box {
    T value;
    std::string name;
    void swap(Box &other) { name = other.name; } // reported
    void swap(int) { name += "swapped"; }
};

struct Moves {
    std::string name;
    Moves(Moves &&other) : name(std::move(other.name)) {}
    void swap(Moves &other) { name.swap(other.name); }
};
