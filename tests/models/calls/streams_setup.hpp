// The states of streams and their buffers.
#include <cstring>

inline void arm(std::ios &stream)
{
    stream.exceptions(std::ios::badbit | std::ios::failbit | std::ios::eofbit);
}

template <> struct Observer<std::stringbuf> {
    static std::uint64_t state(std::stringbuf &buffer)
    {
        std::string text = buffer.str();
        return stir(stir(state_of(text), buffer.pubseekoff(0, std::ios::cur, std::ios::in)),
                    buffer.pubseekoff(0, std::ios::cur, std::ios::out));
    }
};

// A buffer that is not a member of the stream is a part of its own.
template <class Stream>
    requires std::is_base_of_v<std::ios, Stream>
struct Observer<Stream> {
    static std::uint64_t state(Stream &stream)
    {
        std::uint64_t state = std::uintptr_t(stream.rdbuf());
        for (long number : std::initializer_list<long>{stream.rdstate(), stream.flags(), stream.exceptions(),
                                                       stream.width(), stream.precision(), stream.fill()})
            state = stir(state, number);
        if constexpr (requires { stream.str(); })
            state = stir(state, state_of(*stream.rdbuf()));
        if constexpr (requires { stream.is_open(); })
            state = stir(state, stream.is_open());
        return state;
    }
};

struct GlobalLocale {
    ~GlobalLocale()
    {
        std::locale::global(std::locale::classic());
    }
};

template <> struct Observer<GlobalLocale> {
    static std::uint64_t state(GlobalLocale &)
    {
        return std::locale() == std::locale::classic();
    }
};
