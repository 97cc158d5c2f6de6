// What a call changes or acquires, where that depends on a constant argument.
#include "prelude.hpp"
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <istream>
#include <sys/socket.h>
#include <unistd.h>

void touch(const char *path) { // expect: Basic touch
    close(open(path, O_WRONLY | O_CREAT, 0600));
    may_throw();
}

void probe(const char *path) { // expect: Strong probe
    close(open(path, O_RDWR | O_CLOEXEC));
    may_throw();
}

void probe_in_mode(const char *path, const char *mode) { // expect: Basic probe_in_mode
    if (std::FILE *file = std::fopen(path, mode)) std::fclose(file);
    may_throw();
}

void probe_for_update(const char *path) { // expect: Strong probe_for_update
    if (std::FILE *file = std::fopen(path, "r+b")) std::fclose(file);
    may_throw();
}

void resolve_into(const char *path, char *buffer) { // expect: Basic resolve_into
    if (realpath(path, buffer)) may_throw();
}

void print_folder() { // expect: None/leak print_folder
    char *folder = getcwd(nullptr, 0);
    may_throw();
    std::free(folder);
}

void close_one_end() { // expect: None/leak close_one_end
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) < 0) return;
    close(ends[0]);
    may_throw();
    close(ends[1]);
}

void close_both_ends() { // expect: Strong close_both_ends
    int ends[2];
    if (pipe(ends) == -1) return;
    close(ends[0]);
    close(ends[1]);
    may_throw();
}

long read_eight(std::streambuf &buffer, char *out) { // expect: Basic read_eight assumed
    return buffer.sgetn(out, 8);
}
