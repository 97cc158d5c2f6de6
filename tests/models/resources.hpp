// Counts what the process holds: blocks from malloc or operator new, mappings and descriptors.
#pragma once

#include <cstdint>

struct Resources {
    long blocks;
    std::uint64_t descriptors; // a bit for each
};

Resources held_resources();
void close_descriptors(std::uint64_t descriptors);
