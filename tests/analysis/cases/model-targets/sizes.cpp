// The overload that takes a position is recognised whichever integer type size_t is.
#include "bare_library.hpp"

void cut(std::basic_string<char> &text, std::size_t at) { // expect: Strong cut
    text.erase(at, 2);
}

bool has_marker(const std::basic_string<char> &text, std::size_t at) { // expect: Strong has_marker
    return text.compare(at, 2, "--") == 0;
}
