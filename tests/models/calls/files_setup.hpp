// The states of the classes in files.txt.
template <> struct Observer<fs::path> {
    static std::uint64_t state(const fs::path &path)
    {
        return state_of(path.native());
    }
};

template <> struct Observer<fs::directory_entry> {
    static std::uint64_t state(const fs::directory_entry &entry)
    {
        return state_of(entry.path());
    }
};

template <class Iterator>
    requires std::is_same_v<typename Iterator::value_type, fs::directory_entry>
struct Observer<Iterator> {
    static std::uint64_t state(Iterator &iterator)
    {
        return iterator == Iterator() ? 0 : state_of(*iterator);
    }
};
