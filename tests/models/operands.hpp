// Builds operands, and digests their observable state: values, but no capacities. Follows the probes in a driver.
#pragma once

#include "harness.hpp"

#include <initializer_list>
#include <type_traits>
#include <utility>

// A setup header specialises this for the classes whose state the members tried below do not show.
template <class T> struct Observer;

template <class T> std::uint64_t state_of(T &object)
{
    using Plain = std::remove_cv_t<T>;
    if constexpr (requires { Observer<Plain>::state(object); }) {
        return Observer<Plain>::state(object);
    } else if constexpr (requires { object.flip(), bool(object); }) {
        return bool(object); // an element of vector<bool>
    } else if constexpr (requires { object.v; }) {
        return state_of(object.v);
    } else if constexpr (requires { object.second; }) {
        return stir(stir(0, state_of(object.first)), state_of(object.second));
    } else if constexpr (requires { *object.begin(), object.end(); }) {
        std::uint64_t state = 0;
        if constexpr (requires { object.max_load_factor(); })
            state = object.max_load_factor() * 1000;
        for (auto &&element : object)
            if constexpr (requires { typename T::hasher; })
                state += stir(0, state_of(element));
            else
                state = stir(state, state_of(element));
        return state;
    } else if constexpr (requires { object.has_value(), *object; }) {
        return object ? stir(1, state_of(*object)) : 0;
    } else if constexpr (requires { object.empty(), object.get_allocator(); }) {
        return object.empty(); // a node handle
    } else if constexpr (requires { *object.get(), !object; }) {
        return object ? stir(std::uintptr_t(object.get()), state_of(*object.get())) : 0;
    } else if constexpr (std::is_empty_v<T>) {
        return 0;
    } else {
        return state_of_bytes((const void *)__builtin_addressof(object), sizeof object);
    }
}

// And this for the classes that cannot be destroyed in every state.
template <class T> struct Disposer {
    static void prepare(T &)
    {
    }
};

template <class T> void dispose(void *object)
{
    Disposer<T>::prepare(*static_cast<T *>(object));
    delete static_cast<T *>(object);
}

template <class T> T &adopt(T *object, Role role = Role::operand)
{
    add_part({(void *)object, [](void *part) { return state_of(*static_cast<T *>(part)); }, dispose<T>, role});
    return *object;
}

// Something that the operand refers to.
template <class T, class... Arguments> T &own(Arguments &&...arguments)
{
    return adopt(new T(std::forward<Arguments>(arguments)...), Role::companion);
}

// Something that the operand refers to, and that the models count as the world.
template <class T, class... Arguments> T &outside(Arguments &&...arguments)
{
    return adopt(new T(std::forward<Arguments>(arguments)...), Role::outside);
}

// For an object whose bytes change, but which has no state that a program can see.
template <class T> T &unwatched()
{
    static T object;
    return object;
}

template <class T, size_t size> struct Array {
    T items[size];
    T *begin()
    {
        return items;
    }
    T *end()
    {
        return items + size;
    }
};

// Adds an element made from each number; in a map, under itself as the key.
template <class Container> void fill(Container &container, std::initializer_list<int> numbers)
{
    for (int number : numbers)
        if constexpr (requires { typename Container::mapped_type; })
            container.emplace(number, number);
        else if constexpr (requires { typename Container::key_type; })
            container.emplace(number);
        else if constexpr (requires { container.before_begin(); })
            container.emplace_front(number);
        else
            container.emplace_back(number);
}
