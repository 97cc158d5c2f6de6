// Library calls that change an argument other than their first, or one that they move from.
#include "prelude.hpp"
#include <cstdio>
#include <ctime>
#include <cwchar>
#include <filesystem>
#include <future>
#include <mutex>
#include <pthread.h>
#include <sstream>

void list(const std::filesystem::path &folder, std::error_code &error) { // expect: Basic list
    std::filesystem::directory_iterator entries(folder, error);
    may_throw();
}

struct Job {
    std::string name;
    void operator()() const {}
};

void package(Job &job) { std::packaged_task<void()> task(std::move(job)); may_throw(); } // expect: Basic package
void skip_blanks(std::istream &in) { std::istream::sentry ready(in); may_throw(); } // expect: Basic skip_blanks
void take_buffer(std::stringbuf &buffer) { std::stringbuf mine(std::move(buffer)); may_throw(); } // expect: Basic take_buffer
void swap_buffer(std::stringbuf &buffer) { std::stringbuf mine; mine.swap(buffer); may_throw(); } // expect: Basic swap_buffer
void spend(std::once_flag &flag) { std::call_once(flag, [] {}); may_throw(); } // expect: Basic spend
void reap(pthread_t thread) { pthread_join(thread, nullptr); may_throw(); } // expect: Basic reap
void let_go(pthread_t thread) { pthread_detach(thread); may_throw(); } // expect: Basic let_go
void nap(timespec &left) { timespec time{}; nanosleep(&time, &left); may_throw(); } // expect: Basic nap

void blank_out(char *buffer) { // expect: Basic blank_out
    if (std::FILE *file = fmemopen(buffer, 4, "w")) std::fclose(file);
    may_throw();
}

void widen(const char *&text) { // expect: Basic widen
    std::mbstate_t state{};
    wchar_t wide[4];
    std::mbsrtowcs(wide, &text, 4, &state);
    may_throw();
}
