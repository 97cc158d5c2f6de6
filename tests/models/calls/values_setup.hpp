// The states of the classes in values.txt.
template <class... Types> struct Observer<std::variant<Types...>> {
    static std::uint64_t state(std::variant<Types...> &variant)
    {
        if (variant.valueless_by_exception())
            return 0;
        return stir(variant.index(), std::visit([](auto &held) { return state_of(held); }, variant));
    }
};

template <> struct Observer<std::any> {
    static std::uint64_t state(std::any &any)
    {
        const Value *value = std::any_cast<Moved>(&any);
        value = value ? value : std::any_cast<Risky>(&any);
        return stir(any.type().hash_code(), value ? value->v : 0);
    }
};

template <class Signature> struct Observer<std::function<Signature>> {
    static std::uint64_t state(std::function<Signature> &function)
    {
        Callable *callable = function.template target<Callable>();
        return stir(function.target_type().hash_code(), callable ? callable->state.v : 0);
    }
};

#ifdef __cpp_lib_move_only_function
template <class Signature> struct Observer<std::move_only_function<Signature>> {
    static std::uint64_t state(std::move_only_function<Signature> &function)
    {
        return bool(function);
    }
};
#endif

template <class T> struct Observer<std::weak_ptr<T>> {
    static std::uint64_t state(std::weak_ptr<T> &weak)
    {
        return std::uintptr_t(weak.lock().get());
    }
};

inline void lose_value(std::variant<int, Risky> &variant)
{
    struct Failing {
        operator Risky() const
        {
            throw Fault();
        }
    };
    try {
        variant.emplace<Risky>(Failing());
    } catch (const Fault &) {
    }
}
