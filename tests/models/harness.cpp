// Runs each probe in a process of its own: on every combination of its operands' values, with no fault and then with
// each fault point failing in turn. Prints a line for each different ending, and one with the number of runs:
//
//     PROBE  returns|throws|dies  CLASS  CHANGED  LEAKS  CHOICES  FAULT
//     PROBE  runs  COUNT
//
// CHANGED has bit 0 for the world and the next bits for the operands. CHOICES has a digit for each operand's value.
#include "harness.hpp"

#include "fixture.hpp"
#include "resources.hpp"

#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <fcntl.h>
#include <initializer_list>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

int handles_closed;

namespace
{
constexpr int most_parts = 64;
constexpr int most_endings = 256;
constexpr int seconds_per_run = 20;

struct Ending {
    const std::type_info *thrown;
    unsigned changed;
    bool leaks;
    bool operator==(const Ending &) const = default;
};

// Shared with the parent, which reports a death.
struct Progress {
    char choices[most_operands + 1];
    long fault;  // the point that fails; -1 for none
    long points; // how many the run without a fault passed
    long runs;
    bool is_finished;
} *progress;

struct {
    Part part;
    int owner; // 0 for the world
} parts[most_parts];
int part_count, current_owner;

// Only the probe's own thread meets faults, so that their order is the same in each run.
thread_local bool is_armed;
long points_passed;
int report;

void take_states(std::uint64_t (&states)[most_operands + 1])
{
    states[0] = handles_closed;
    for (int i = 0; i < part_count; i++)
        states[parts[i].owner] = stir(states[parts[i].owner], parts[i].part.state(parts[i].part.object));
}

// The operands go first, since a call may have made one refer to what another has brought.
void destroy_parts()
{
    for (bool operands : {true, false})
        for (int i = part_count - 1; i >= 0; i--)
            if ((parts[i].part.role == Role::operand) == operands)
                parts[i].part.destroy(parts[i].part.object);
    part_count = 0;
}

Ending run(const Probe &probe)
{
    const Resources at_start = held_resources();
    void *operands[most_operands];
    std::uint64_t before[most_operands + 1] = {}, after[most_operands + 1] = {};
    Ending ending = {};

    for (int i = 0; progress->choices[i]; i++) {
        current_owner = i + 1;
        operands[i] = probe.values[i][progress->choices[i] - '0']();
    }
    take_states(before);
    points_passed = 0;
    is_armed = true;
    try {
        probe.call(operands);
    } catch (...) {
        ending.thrown = abi::__cxa_current_exception_type();
    }
    is_armed = false;
    take_states(after);
    for (int i = 0; i <= most_operands; i++)
        ending.changed |= unsigned(before[i] != after[i]) << i;
    destroy_parts();
    const Resources at_end = held_resources();
    ending.leaks = at_end.blocks > at_start.blocks || at_end.descriptors & ~at_start.descriptors;
    close_descriptors(at_end.descriptors & ~at_start.descriptors);
    return ending;
}

void print_if_new(int index, const Ending &ending)
{
    static Ending seen[most_endings];
    static int count;

    for (int i = 0; i < count; i++)
        if (seen[i] == ending)
            return;
    if (count == most_endings)
        std::abort();
    seen[count++] = ending;
    dprintf(report, "%d\t%s\t%s\t%u\t%d\t%s\t%ld\n", index, ending.thrown ? "throws" : "returns",
            ending.thrown ? abi::__cxa_demangle(ending.thrown->name(), nullptr, nullptr, nullptr) : "", ending.changed,
            ending.leaks, progress->choices, progress->fault);
}

// Goes on to the next fault point, or else to the next values. Returns false after the last.
bool advance(const Probe &probe)
{
    if (++progress->fault < progress->points)
        return true;
    progress->fault = -1;
    progress->points = 0;
    for (int i = 0; progress->choices[i]; i++) {
        int next = ++progress->choices[i] - '0';
        if (next < most_values && probe.values[i][next])
            return true;
        progress->choices[i] = '0';
    }
    return false;
}

[[noreturn]] void sweep(int index)
{
    const Probe &probe = *probes[index];

    do {
        alarm(seconds_per_run);
        progress->runs++;
        Ending ending = run(probe);
        if (progress->fault < 0)
            progress->points = points_passed;
        // What a library allocates on first use and keeps is no leak.
        if (ending.leaks)
            ending.leaks = run(probe).leaks;
        print_if_new(index, ending);
    } while (advance(probe));
    progress->is_finished = true;
    _exit(0);
}

// After a death, a new process takes up the sweep at the next run.
bool supervise(int index)
{
    const Probe &probe = *probes[index];

    *progress = {.fault = -1};
    for (int i = 0; i < most_operands && probe.values[i][0]; i++)
        progress->choices[i] = '0';
    do {
        const pid_t child = fork();
        if (child == 0)
            sweep(index);
        if (child < 0 || waitpid(child, nullptr, 0) != child)
            return false;
        if (!progress->is_finished)
            dprintf(report, "%d\tdies\t\t0\t0\t%s\t%ld\n", index, progress->choices, progress->fault);
    } while (!progress->is_finished && advance(probe));
    dprintf(report, "%d\truns\t%ld\n", index, progress->runs);
    return true;
}
} // namespace

bool fault_due() noexcept
{
    return is_armed && points_passed++ == progress->fault;
}

void add_part(Part part)
{
    if (part_count == most_parts)
        std::abort();
    parts[part_count++] = {part, part.role == Role::outside ? 0 : current_owner};
}

int main()
{
    const rlimit no_core = {};
    const int nowhere = open("/dev/null", O_RDWR);

    setrlimit(RLIMIT_CORE, &no_core);
    report = dup(STDOUT_FILENO);
    for (int descriptor : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
        dup2(nowhere, descriptor);
    progress =
        static_cast<Progress *>(mmap(nullptr, sizeof *progress, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANON, -1, 0));
    for (int index = 0; probes[index]; index++)
        if (!supervise(index))
            return 1;
}
