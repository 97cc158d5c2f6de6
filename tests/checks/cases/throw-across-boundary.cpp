#include <cstdlib>
#include <thread>
struct Error {};
int state;
extern "C" void each(void (*visit)(int));
void each_cpp(void (*visit)(int)) { visit(state); }
void fail(int n) { if (n) throw Error(); }
void keep(int n) { state = n; }
int picky(const void *a, const void *b) { if (a == b) throw Error(); return 1; }
int calm(const void *a, const void *b) { return a < b; }

void thread() { std::thread([] { fail(state); }).join(); } // reported
void callback() { each(fail); } // reported
void sorts(int *p) { std::qsort(p, 4, sizeof *p, picky); } // reported
void at_exit() { std::atexit([] { fail(state); }); } // reported

void quietly_at_exit() { std::atexit([] { keep(0); }); }
void catching_thread() { std::thread([] { try { fail(state); } catch (...) {} }).join(); }
void quiet_callback() { each(keep); }
void cpp_callback() { each_cpp(fail); }
void sorts_calmly(int *p) { std::qsort(p, 4, sizeof *p, calm); }
