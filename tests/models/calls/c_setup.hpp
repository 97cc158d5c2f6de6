// Buffers and streams for the C library.
#include <climits>

inline char *buffer(const char *text)
{
    return std::strcpy(own<Array<char, PATH_MAX>>().begin(), text);
}

// Open for reading and writing, in the middle of its text.
struct File {
    FILE *stream = tmpfile();
    File()
    {
        fputs("1 23 words\nmore\n", stream);
        fseek(stream, 1, SEEK_SET);
    }
    ~File()
    {
        fclose(stream);
    }
};

template <> struct Observer<File> {
    static std::uint64_t state(File &file)
    {
        return stir(ftell(file.stream), feof(file.stream));
    }
};

// Makes a file the standard input.
struct Input : File {
    Input()
    {
        fflush(stream);
        dup2(fileno(stream), STDIN_FILENO);
        rewind(stdin);
    }
};

template <> struct Observer<Input> {
    static std::uint64_t state(Input &)
    {
        return ftell(stdin);
    }
};
