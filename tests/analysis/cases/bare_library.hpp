// Just enough of a standard library to compile for a target whose headers are not installed.
#pragma GCC system_header

namespace std {
using size_t = decltype(sizeof 0);

template <class Char> class basic_string {
public:
    ~basic_string();
    basic_string &erase(size_t position, size_t count);
    int compare(size_t position, size_t count, const Char *other) const;
};
}
