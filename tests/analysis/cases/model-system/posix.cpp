// The C library and POSIX.
#include "prelude.hpp"
#include <cassert>
#include <cctype>
#include <cerrno>
#include <cmath>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

auto compute(double x) { // expect: Strong compute
    double y = std::sqrt(x) + std::pow(x, 2) + std::abs(x) + std::isnan(x) + std::floor(1.5f); may_throw(); return y;
}
void inspect(const char *s) { // expect: Strong inspect
    if (std::strlen(s) && std::strcmp(s, "a") && std::isdigit(*s) && std::strchr(s, 'b')) throw Fault();
}
auto to_number(const char *s) { // expect: Strong to_number
    char *end; errno = 0; long n = std::strtol(s, &end, 10); if (errno || *end) throw Fault(); return n;
}
void asserted(int n) { assert(n > 0); may_throw(); } // expect: Strong asserted
void copy_out(char *out, const char *s) { std::memcpy(out, s, 4); may_throw(); } // expect: Basic copy_out
void copy_local(const char *s) { // expect: Strong copy_local
    char text[8]; std::strncpy(text, s, 7); std::snprintf(text, 8, "%d", 1); may_throw();
}
void format_out(char *out) { std::snprintf(out, 8, "%d", 1); may_throw(); } // expect: Basic format_out
void format_list(const char *f, ...) { // expect: Strong format_list
    char text[8]; va_list a; va_start(a, f); std::vsnprintf(text, 8, f, a); va_end(a); may_throw();
}
void scan_out(const char *s, int &n) { std::sscanf(s, "%d", &n); may_throw(); } // expect: Basic scan_out
void write_found(char *s) { if (char *p = std::strchr(s, 'a')) *p = 0; may_throw(); } // expect: Basic write_found
void diagnose() { // expect: Strong diagnose
    std::printf("a"); std::fprintf(stderr, "%d", 1); std::fputs("a", stdout); std::fflush(stdout); may_throw();
}
void read_clock() { // expect: Strong read_clock
    std::time_t t = std::time(nullptr); std::tm parts; localtime_r(&t, &parts); may_throw();
}
void set_variable() { setenv("A", "b", 1); may_throw(); } // expect: Basic set_variable

void block_leaks() { void *p = std::malloc(1); may_throw(); std::free(p); } // expect: None/leak block_leaks
auto block_checked() { void *p = std::malloc(1); if (!p) throw Fault(); return p; } // expect: Strong block_checked
void block_grown(void *&p) { void *q = std::realloc(p, 9); if (!q) throw Fault(); p = q; } // expect: Strong block_grown
void block_dangles(void *&p) { std::free(p); may_throw(); p = nullptr; } // expect: None/dangling block_dangles
void string_leaks(const char *s) { char *p = strdup(s); may_throw(); std::free(p); } // expect: None/leak string_leaks
void file_leaks() { // expect: None/leak file_leaks
    if (FILE *f = std::fopen("a", "r")) { may_throw(); std::fclose(f); }
}
void file_read() { // expect: Strong file_read
    FILE *f = std::fopen("a", "r"); if (!f) throw Fault(); char b[4]; std::fread(b, 1, 4, f); std::fclose(f); may_throw();
}
void file_written() { // expect: Basic file_written
    FILE *f = std::fopen("a", "w"); if (!f) throw Fault(); std::fputs("a", f); std::fclose(f); may_throw();
}
void file_given(FILE *f) { std::fprintf(f, "a"); may_throw(); } // expect: Basic file_given
void file_closed(FILE *f) { std::fclose(f); may_throw(); } // expect: Basic file_closed
auto descriptor_checked() { // expect: Strong descriptor_checked
    int fd = open("a", O_RDONLY); if (fd < 0) throw Fault(); return fd;
}
void descriptor_leaks() { // expect: None/leak descriptor_leaks
    int fd = open("a", O_RDONLY); struct stat s; if (fstat(fd, &s)) throw Fault(); close(fd);
}
void descriptor_written(int fd) { write(fd, "a", 1); may_throw(); } // expect: Basic descriptor_written
void descriptor_closed(int fd) { close(fd); may_throw(); } // expect: Basic descriptor_closed
auto socket_leaks() { // expect: None/leak socket_leaks
    int fd = socket(AF_INET, SOCK_STREAM, 0); if (fd == -1) throw Fault(); if (listen(fd, 1)) throw Fault(); return fd;
}
auto socket_closed() { // expect: Strong socket_closed
    int fd = socket(AF_INET, SOCK_STREAM, 0); if (fd < 0) throw Fault(); if (listen(fd, 1)) { close(fd); throw Fault(); } return fd;
}
auto mapping_checked() { // expect: Strong mapping_checked
    void *p = mmap(nullptr, 1, PROT_READ, MAP_PRIVATE, 0, 0); if (p == MAP_FAILED) throw Fault(); return p;
}
void directory_leaks() { // expect: None/leak directory_leaks
    if (DIR *d = opendir("a")) { while (readdir(d)) may_throw(); closedir(d); }
}
void unlinked() { unlink("a"); may_throw(); } // expect: Basic unlinked
void unlink_checked() { if (unlink("a") != 0) throw Fault(); } // expect: Strong unlink_checked
void mkdir_checked() { if (mkdir("a", 0700) < 0) throw Fault(); } // expect: Strong mkdir_checked
void mutex_held(pthread_mutex_t *m) { // expect: None/unbalanced mutex_held
    pthread_mutex_lock(m); may_throw(); pthread_mutex_unlock(m);
}
void mutex_released(pthread_mutex_t *m) { // expect: Strong mutex_released
    pthread_mutex_lock(m); pthread_mutex_unlock(m); may_throw();
}
void write_checked(int fd) { if (write(fd, "a", 1) < 0) throw Fault(); } // expect: Strong write_checked
void write_short(int fd) { if (write(fd, "ab", 2) != 2) throw Fault(); } // expect: Basic write_short
