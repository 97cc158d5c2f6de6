// The values and states of the classes in threads.txt.
inline void do_nothing()
{
}

template <class T> std::future<T> failed()
{
    std::promise<T> promise;
    promise.set_exception(std::make_exception_ptr(Fault()));
    return promise.get_future();
}

inline std::future<Risky> ready(int value)
{
    std::promise<Risky> promise;
    promise.set_value(value);
    return promise.get_future();
}

// Only another thread can tell whether a mutex is held.
template <class Mutex>
    requires(!std::is_same_v<Mutex, Lockable>) && requires(Mutex mutex) { mutex.try_lock(); } &&
            (!std::is_move_constructible_v<Mutex>)
struct Observer<Mutex> {
    static std::uint64_t state(Mutex &mutex)
    {
        bool is_free;
        std::thread([&] { is_free = std::unique_lock(mutex, std::try_to_lock).owns_lock(); }).join();
        return is_free;
    }
};

template <class Mutex> struct Observer<std::unique_lock<Mutex>> {
    static std::uint64_t state(std::unique_lock<Mutex> &lock)
    {
        return stir(std::uintptr_t(lock.mutex()), lock.owns_lock());
    }
};

template <> struct Disposer<std::thread> {
    static void prepare(std::thread &thread)
    {
        if (thread.joinable())
            thread.join();
    }
};
