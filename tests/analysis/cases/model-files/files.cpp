// Files, descriptors and the blocks that the C library hands out.
#include "prelude.hpp"
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <new>
#include <string>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <unistd.h>

// Opening with "w" empties the file, though nothing is written.
void require_writable(const char *path) { // expect: Basic fopen_truncates
    std::FILE *file = std::fopen(path, "w");
    if (!file) throw Fault{};
    std::fclose(file);
    may_throw();
}

void require_readable(const char *path) { // expect: Strong fopen_for_reading
    std::FILE *file = std::fopen(path, "r");
    if (!file) throw Fault{};
    std::fclose(file);
    may_throw();
}

struct Channel {
    int reader;
    int writer;
};

Channel open_channel() { // expect: None/leak pipe_then_check
    int ends[2];
    if (pipe(ends) != 0) throw Fault{};
    may_throw();
    return {ends[0], ends[1]};
}

Channel open_channel_last() { // expect: Strong check_then_pipe
    may_throw();
    int ends[2];
    if (pipe(ends) != 0) throw Fault{};
    return {ends[0], ends[1]};
}

// Given no buffer, realpath and getline allocate one.
std::string resolve(const char *path) { // expect: None/leak realpath_allocates
    char *resolved = realpath(path, nullptr);
    if (!resolved) throw Fault{};
    std::string result = resolved;
    std::free(resolved);
    return result;
}

std::string resolve_on_stack(const char *path) { // expect: Strong realpath_into_buffer
    char resolved[PATH_MAX];
    if (!realpath(path, resolved)) throw Fault{};
    return resolved;
}

std::string next_line(std::FILE *file) { // expect: None/leak getline_allocates
    char *line = nullptr;
    std::size_t capacity = 0;
    std::string result;
    if (getline(&line, &capacity, file) > 0) result = line;
    std::free(line);
    return result;
}

void watch(int poller, int fd) { // expect: Basic epoll_ctl_registers
    epoll_event event{};
    event.events = EPOLLIN;
    if (epoll_ctl(poller, EPOLL_CTL_ADD, fd, &event) != 0) throw Fault{};
    may_throw();
}

// A file that is gone gives filesystem_error.
bool is_shared(const std::filesystem::directory_entry &entry) { // expect: Strong filesystem_error_escapes
    try {
        return entry.hard_link_count() > 1;
    } catch (const std::bad_alloc &) {
        return false;
    }
}
