// What a table's driver and the harness know of each other.
#pragma once

#include <cstddef>
#include <cstdint>

constexpr int most_operands = 7;
constexpr int most_values = 8;

struct Probe {
    void (*call)(void **operands);
    void *(*values[most_operands][most_values])(); // each builds an operand; the rest are null
};
extern const Probe *const probes[];

// An object that belongs to the operand being built. A change of its state is one of that operand, or of the world.
enum class Role { operand, companion, outside };
struct Part {
    void *object;
    std::uint64_t (*state)(void *object);
    void (*destroy)(void *object);
    Role role;
};
void add_part(Part part);

inline std::uint64_t stir(std::uint64_t state, std::uint64_t number)
{
    state = (state ^ number) * 0x9e3779b97f4a7c15 + 1;
    return state ^ state >> 29;
}

inline std::uint64_t state_of_bytes(const void *bytes, std::size_t size)
{
    std::uint64_t state = 0;
    for (std::size_t i = 0; i < size; i++)
        state = stir(state, static_cast<const unsigned char *>(bytes)[i]);
    return state;
}
