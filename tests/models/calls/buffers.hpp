// The user's stream buffer, manipulators and facets.
#pragma once

#include <locale>
#include <ostream>

struct BufferFault {
};

// Has no storage, so that each character goes through a virtual function. It reads as "1 1 1 ".
struct Buffer : std::streambuf {
    int v = 0;
    int_type overflow(int_type character) override
    {
        v += may_throw<BufferFault>(1);
        return character;
    }
    int_type underflow() override
    {
        return may_throw<BufferFault>(v) >= 6 ? traits_type::eof() : v % 2 ? ' ' : '1';
    }
    int_type uflow() override
    {
        int_type character = Buffer::underflow();
        v++;
        return character;
    }
    int_type pbackfail(int_type) override
    {
        return v -= may_throw<BufferFault>(1);
    }
    std::streamsize showmanyc() override
    {
        return may_throw<BufferFault>();
    }
    void imbue(const std::locale &) override
    {
        v += may_throw<BufferFault>(2);
    }
    std::streambuf *setbuf(char *, std::streamsize) override
    {
        v += may_throw<BufferFault>(2);
        return this;
    }
    pos_type seekpos(pos_type to, std::ios::openmode) override
    {
        return v = may_throw<BufferFault>(to);
    }
    int sync() override
    {
        return may_throw<BufferFault>();
    }
    pos_type seekoff(off_type, std::ios::seekdir, std::ios::openmode) override
    {
        return may_throw<BufferFault>(v);
    }
};

inline std::ostream &manipulator(std::ostream &stream)
{
    stream.width(3);
    may_throw<CallFault>();
    return stream;
}

inline std::ios_base &flag_setter(std::ios_base &stream)
{
    stream.precision(may_throw<CallFault>(3));
    return stream;
}

struct Word {
    char letters[64];
};

struct Punctuation : std::numpunct<char> {
};

struct Absent : std::locale::facet {
    static inline std::locale::id id;
};
