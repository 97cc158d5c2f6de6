// The user's functions that the C library calls, and those that pass it a va_list.
#pragma once

#include <cstdarg>
#include <cstdio>
#include <dirent.h>

using Bytes = char __attribute__((vector_size(16)));

inline int compare_numbers(const void *a, const void *b)
{
    return *static_cast<const int *>(a) - *static_cast<const int *>(b);
}

inline void format_into(char *out, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(out, 9, format, arguments);
    va_end(arguments);
}

inline int is_parent(const dirent *entry)
{
    return entry->d_name[0] == '.' && entry->d_name[1] == '.';
}

inline void *set_number(void *number)
{
    *static_cast<int *>(number) = 9;
    return number;
}

inline void run_once()
{
    handles_closed++;
}

inline void ignore_signal(int)
{
}
