// In an open world, the instantiations that exist do not decide a template's level.
template <class T> struct Pair {
    T a, b;

    void set(const T &x, const T &y) { a = x, b = y; } // expect: Basic Pair::set
    const T &first() const { return a; }               // expect: NoThrow Pair::first
};

int use(Pair<int> &pair) // expect: NoThrow use
{
    pair.set(1, 2);
    return pair.first();
}
