void unknown();
struct Plain {
    int n;
    Plain(Plain &&other) : n(other.n) {} // reported
    Plain &operator=(Plain &&other) { n = other.n; return *this; } // reported
    void swap(Plain &other) { int t = n; n = other.n; other.n = t; } // reported
    Plain(const Plain &other) : n(other.n) {}
    int get() const { return n; }
};
void swap(Plain &a, Plain &b) { a.swap(b); } // reported

struct Careful {
    int n;
    Careful(Careful &&other) noexcept : n(other.n) {}
    Careful &operator=(Careful &&) { unknown(); return *this; }
    void swap(int other) { n = other; }
};
template <class T> struct Box { T value; void swap(Box &other) { value = other.value; } };
template struct Box<int>;
