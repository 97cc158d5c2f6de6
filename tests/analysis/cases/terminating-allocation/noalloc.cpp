#include "prelude.hpp"
#include <vector>
#include <string>
#include <thread>
#include <map>
#include <memory>
struct Loud { Loud() = default; Loud(const Loud &) { may_throw(); } };
void grows(std::vector<std::string> &v, std::map<int,int> &m) { v.emplace_back("a"); m[1] = 2; v.resize(9); } // expect: NoThrow grows
void checked(std::vector<int> &v) { v.push_back(1); v.at(7) = 1; } // expect: Basic checked
void loud(std::vector<Loud> &v) { v.push_back(Loud{}); } // expect: Strong loud
void starts() { std::thread t([] {}); t.detach(); } // expect: Strong starts
void two_news() { int *a = new int, *b = new int; delete a; delete b; } // expect: NoThrow two_news
void still_leaks() { int *a = new int; may_throw(); delete a; } // expect: None/leak still_leaks
void parses(std::string &s) { s += "1"; (void)std::stoi(s); } // expect: Basic parses
