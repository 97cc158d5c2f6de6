// Conditions that look impossible over the mathematical integers, and some that really are.
#include "prelude.hpp"
#include <cstddef>
#include <cstdint>
#include <vector>

struct Issuer {
    std::uint32_t serial = 0;

    std::uint32_t issue() { // expect: Basic unsigned_wrap_serial
        if (++serial == 0) throw Fault{};
        return serial;
    }

    std::uint32_t issue_checking_first() { // expect: Strong unsigned_wrap_checked_first
        if (serial == UINT32_MAX) throw Fault{};
        return ++serial;
    }
};

constexpr std::size_t header_bytes = 16;

std::size_t framed_size(std::size_t payload) { // expect: Strong unsigned_wrap_header
    const std::size_t total = payload + header_bytes;
    if (total < header_bytes) throw Fault{};
    return total;
}

std::size_t clamped_framed_size(std::size_t payload) { // expect: NoThrow unsigned_wrap_clamped
    if (payload > 4096) payload = 4096;
    const std::size_t total = payload + header_bytes;
    if (total < header_bytes) throw Fault{};
    return total;
}

struct Backoff {
    unsigned overflows = 0;

    // The only write lies behind the wrap.
    unsigned next_delay(unsigned delay) { // expect: Basic unsigned_wrap_hides_write
        if (delay == 0) return 1;
        const unsigned doubled = delay * 2;
        if (doubled == 0) ++overflows;
        may_throw();
        return doubled;
    }
};

int preview_count(const std::vector<char> &samples) { // expect: NoThrow count_fits_int_bounded
    if (samples.size() > 1000) return 1000;
    const int count = static_cast<int>(samples.size());
    if (count < 0) throw Fault{};
    return count;
}

struct Frame {
    std::uint32_t length = 0;
};

enum class Opcode { load, store, jump, halt };

struct Decoder {
    int depth = 0;

    // Two bits can only name one of the four enumerators.
    int cycles(unsigned word) { // expect: NoThrow switch_default_two_bits
        ++depth;
        int cost;
        switch (static_cast<Opcode>(word & 3)) {
        case Opcode::load: cost = 2; break;
        case Opcode::store: cost = 3; break;
        case Opcode::jump: cost = 1; break;
        case Opcode::halt: cost = 0; break;
        default: throw Fault{};
        }
        --depth;
        return cost;
    }

    int wide_cycles(unsigned word) { // expect: None/unbalanced switch_default_three_bits
        ++depth;
        int cost;
        switch (static_cast<Opcode>(word & 7)) {
        case Opcode::load: cost = 2; break;
        case Opcode::store: cost = 3; break;
        case Opcode::jump: cost = 1; break;
        case Opcode::halt: cost = 0; break;
        default: throw Fault{};
        }
        --depth;
        return cost;
    }
};

// The callee's test for wrap-around is decided by what each caller passes.
std::size_t frame_any(std::size_t payload) { // expect: Strong frame_any
    return framed_size(payload);
}

std::size_t frame_small() { // expect: NoThrow frame_small
    return framed_size(5);
}

std::size_t frame_buffer(const std::vector<char> &body) { // expect: NoThrow frame_buffer
    return framed_size(body.size());
}
