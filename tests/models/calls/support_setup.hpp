// The states of the classes in support.txt.
#include <cstring>

// Puts the process's handlers back after a run.
struct Handlers {
    std::terminate_handler on_terminate = std::get_terminate();
    std::pmr::memory_resource *resource = std::pmr::get_default_resource();
    ~Handlers()
    {
        std::set_terminate(on_terminate);
        std::set_new_handler(nullptr);
        std::pmr::set_default_resource(resource);
    }
};

template <> struct Observer<Handlers> {
    static std::uint64_t state(Handlers &)
    {
        return stir(stir(std::uintptr_t(std::get_terminate()), std::uintptr_t(std::get_new_handler())),
                    std::uintptr_t(std::pmr::get_default_resource()));
    }
};

template <class Error>
    requires std::is_base_of_v<std::exception, Error>
struct Observer<Error> {
    static std::uint64_t state(Error &error)
    {
        return state_of_bytes(error.what(), std::strlen(error.what()));
    }
};
