// std::filesystem, std::regex and error codes.
#include "prelude.hpp"
#include <filesystem>
#include <regex>
#include <string>
#include <system_error>
#include <vector>

namespace fs = std::filesystem;

auto path_empty() { return fs::path(); } // expect: NoThrow path_empty
auto path_join(const fs::path &p) { return p / "a" / p.filename(); } // expect: Strong path_join
auto path_text(const fs::path &p) { return p.extension().string(); } // expect: Strong path_text
auto path_query(const fs::path &p, const fs::path &q) { // expect: NoThrow path_query
    return p.empty() || p == q || p.c_str()[0];
}
void path_move(fs::path &p, fs::path &q) { p = std::move(q); } // expect: NoThrow path_move
void path_take(fs::path &p) { fs::path q(std::move(p)); may_throw(); } // expect: Basic path_take
void path_append(fs::path &p) { p /= "a"; may_throw(); } // expect: Basic path_append
auto path_parts(const fs::path &p) { // expect: Strong path_parts
    int n = 0; for (const auto &part : p) n += part.empty(); may_throw(); return n;
}
auto exists(const fs::path &p) { return fs::exists(p); } // expect: Strong exists
auto exists_quietly(const fs::path &p) { std::error_code e; return fs::exists(p, e); } // expect: NoThrow exists_quietly
void remove_then_throw(const fs::path &p) { fs::remove(p); may_throw(); } // expect: Basic remove_then_throw
void rename(const fs::path &p, const fs::path &q) { fs::rename(p, q); } // expect: Strong rename
void remove_tree(const fs::path &p) { fs::remove_all(p); } // expect: Basic remove_tree
void change_directory(const fs::path &p) { fs::current_path(p); may_throw(); } // expect: Basic change_directory
auto list(const fs::path &p) { // expect: Strong list
    std::vector<fs::path> v; for (auto &e : fs::directory_iterator(p)) if (e.is_regular_file()) v.push_back(e.path()); return v;
}
auto list_deep(const fs::path &p) { // expect: Strong list_deep
    int n = 0; for (auto &e : fs::recursive_directory_iterator(p)) n += e.is_directory(); return n;
}

auto regex_test(const std::string &s) { // expect: Strong regex_test
    static const std::regex r("a+"); return std::regex_match(s, r);
}
auto regex_group(const std::string &s, const std::regex &r) { // expect: Strong regex_group
    std::smatch m; return std::regex_search(s, m, r) ? m[1].str() : s;
}
auto regex_given(const std::string &s, std::regex &r) { return std::regex_search(s, r); } // expect: Strong regex_given
auto regex_rewrite(const std::string &s, const std::regex &r) { // expect: Strong regex_rewrite
    return std::regex_replace(s, r, "b");
}
auto code_make(std::error_code &e) { // expect: NoThrow code_make
    e = std::make_error_code(std::errc::io_error); return e == std::errc::io_error;
}
void code_throw(int n) { throw std::system_error(n, std::generic_category(), "a"); } // expect: Strong code_throw
auto code_message(const std::error_code &e) { return e.message(); } // expect: Strong code_message
void capture(std::exception_ptr &p) { // expect: NoThrow capture
    try { may_throw(); } catch (...) { p = std::current_exception(); }
}
void pass_on(const std::exception_ptr &p) { if (p) std::rethrow_exception(p); } // expect: Strong pass_on
