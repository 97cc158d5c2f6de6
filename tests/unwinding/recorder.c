/* A library to preload into a C++ program. It notes the frames that each exception leaves, by comparing the stack at
 * the throw with the stack at the catch. A rethrow counts as another throw.
 *
 * UNWINDING_LOG names the file to append to. Its lines have fields between tabs:
 *
 *     thrown                            the program threw or rethrew an exception
 *     injected                          an allocation was made to fail
 *     left ORIGIN MODULE OFFSET...      the calls that one exception left, innermost first, if any of them is new;
 *                                       ORIGIN is one of the two words above
 *
 * If UNWINDING_FAIL is set, operator new forks once for each distinct set of calls on the stack. It fails in the child,
 * which lives until the failure has been handled, and succeeds in the parent.
 */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for RTLD_NEXT and dladdr1 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#include <unwind.h>

enum { SET_SIZE = 1 << 22, CHILD_SECONDS = 5, CHILD_DESCRIPTORS = 256 };

/* Addresses of calls, innermost first. */
typedef struct {
    uintptr_t *calls;
    size_t count, capacity;
} call_stack;

/* An exception that has been thrown and not yet caught. A destructor can start another meanwhile. */
typedef struct flight {
    const void *exception;
    call_stack at_throw;
    struct flight *earlier;
} flight;

/* Shared with forked children, so that what one of them has written is not written again. */
typedef struct {
    _Atomic uint64_t slots[SET_SIZE];
} key_set;

static const char *log_path;
static bool fails_allocations;
static key_set *logged_calls, *failed_stacks;

static _Thread_local flight *flights;
static _Thread_local int handlers;

/* In a child whose allocation fails: what was going on at the fork. */
static struct {
    bool is_running;
    const flight *flights;
    int handlers;
} child;

static _Noreturn void die(const char *what)
{
    perror(what);
    abort();
}

static void *next_definition(void *_Atomic *cache, const char *name)
{
    if (!*cache && !(*cache = dlsym(RTLD_NEXT, name)))
        die(name);
    return *cache;
}

/* Declares `real`, the definition that `function` hides. */
#define FIND_REAL(function, symbol) \
    static void *_Atomic found;     \
    __typeof__(&(function)) real = (__typeof__(&(function)))next_definition(&found, symbol)

static key_set *new_set(void)
{
    key_set *set = mmap(NULL, sizeof *set, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);

    if (set == MAP_FAILED)
        die("unwinding: mmap");
    return set;
}

static uint64_t mix(uint64_t key)
{
    key *= 0x9e3779b97f4a7c15;
    return key ^ key >> 32;
}

/* Returns whether `key`, which is not 0, is new. */
static bool set_add(key_set *set, uint64_t key)
{
    for (size_t probe = 0; probe < SET_SIZE; probe++) {
        uint64_t held = 0;

        if (atomic_compare_exchange_strong(&set->slots[(mix(key) + probe) % SET_SIZE], &held, key))
            return true;
        if (held == key)
            return false;
    }
    errno = ENOMEM;
    die("unwinding: too many distinct stacks");
}

/* Nothing is noted before this has run, as in the initialisers of the libraries that the program needs. */
__attribute__((constructor)) static void start(void)
{
    logged_calls = new_set();
    failed_stacks = new_set();
    log_path = getenv("UNWINDING_LOG");
    fails_allocations = log_path && getenv("UNWINDING_FAIL");
}

/* One write, so that the lines of threads and processes do not mix. The program may close any descriptor we keep. */
static void append(const char *line, size_t length)
{
    int file = open(log_path, O_WRONLY | O_APPEND | O_CLOEXEC);

    if (file < 0 || write(file, line, length) != (ssize_t)length)
        die(log_path);
    close(file);
}

static _Unwind_Reason_Code push_call(struct _Unwind_Context *context, void *data)
{
    call_stack *stack = data;
    uintptr_t return_address = _Unwind_GetIP(context);

    if (stack->count == stack->capacity) {
        uintptr_t *grown = realloc(stack->calls, (stack->capacity += 256) * sizeof *grown);

        if (!grown)
            die("unwinding: realloc");
        stack->calls = grown;
    }
    /* After a call that does not return, the next instruction may belong to another function. */
    if (return_address)
        stack->calls[stack->count++] = return_address - 1;
    return _URC_NO_REASON;
}

static call_stack current_stack(void)
{
    call_stack stack = {0};

    _Unwind_Backtrace(push_call, &stack);
    return stack;
}

static void print_call(FILE *line, uintptr_t call)
{
    Dl_info symbol;
    struct link_map *module;
    char program[4096] = "";

    if (!dladdr1((void *)call, &symbol, (void **)&module, RTLD_DL_LINKMAP))
        return;
    if (!*module->l_name && readlink("/proc/self/exe", program, sizeof program - 1) < 0)
        die("/proc/self/exe");
    else if (*module->l_name && !realpath(module->l_name, program))
        return;
    fprintf(line, "\t%s\t%#jx", program, (uintmax_t)(call - module->l_addr));
}

static void log_left(const uintptr_t *calls, size_t count)
{
    bool is_new = false;
    char *text;
    size_t length;
    FILE *line;

    for (size_t i = 0; i < count; i++)
        is_new |= set_add(logged_calls, calls[i]);
    if (!is_new)
        return;
    if (!(line = open_memstream(&text, &length)))
        die("unwinding: open_memstream");
    fprintf(line, "left\t%s", child.is_running ? "injected" : "thrown");
    for (size_t i = 0; i < count; i++)
        print_call(line, calls[i]);
    fputc('\n', line);
    if (fclose(line))
        die("unwinding: fclose");
    append(text, length);
    free(text);
}

/* The stacks are equal up to the catching frame, which is at another call now. The frames inside it were left. That
 * holds for a noexcept function too: it calls std::terminate from its own frame, so it is not among them. */
static size_t count_left(const call_stack *at_throw, const call_stack *at_catch)
{
    size_t thrown = at_throw->count, caught = at_catch->count;

    while (thrown && caught && at_throw->calls[thrown - 1] == at_catch->calls[caught - 1]) {
        thrown--;
        caught--;
    }
    return thrown ? thrown - 1 : 0;
}

static void take_off(const void *exception)
{
    flight *started;

    /* One of the unwinder's two entry points may call the other. */
    if (!log_path || (flights && flights->exception == exception))
        return;
    if (!(started = malloc(sizeof *started)))
        die("unwinding: malloc");
    *started = (flight){exception, current_stack(), flights};
    flights = started;
    if (!child.is_running)
        append("thrown\n", 7);
}

/* If nothing catches the exception, no function stops it, so it counts as having left them all. */
static void land(const void *exception, bool is_caught)
{
    flight *ended = flights;
    call_stack at_catch;

    if (!ended || ended->exception != exception)
        return;
    at_catch = current_stack();
    log_left(ended->at_throw.calls, is_caught ? count_left(&ended->at_throw, &at_catch) : ended->at_throw.count);
    flights = ended->earlier;
    free(at_catch.calls);
    free(ended->at_throw.calls);
    free(ended);
}

static int compare_calls(const void *left, const void *right)
{
    uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;

    return (a > b) - (a < b);
}

/* Order and repeats do not count, or each depth of a recursion would cost a fork. */
static bool is_new_stack(void)
{
    call_stack stack = current_stack();
    uint64_t key = 0;

    if (!stack.count)
        return false;
    qsort(stack.calls, stack.count, sizeof *stack.calls, compare_calls);
    for (size_t i = 0; i < stack.count; i++)
        if (!i || stack.calls[i] != stack.calls[i - 1])
            key = mix(key ^ stack.calls[i]);
    free(stack.calls);
    return set_add(failed_stacks, key | 1);
}

/* What the child unwinds must not reach the parent's output or open files. It may wait for a thread that it lacks. */
static void isolate_child(void)
{
    int nowhere = open("/dev/null", O_RDWR);

    if (nowhere < 0)
        die("/dev/null");
    for (int file = 0; file < CHILD_DESCRIPTORS; file++)
        if (fcntl(file, F_GETFD) >= 0)
            dup2(nowhere, file);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    alarm(CHILD_SECONDS);
    child.is_running = true;
    child.flights = flights;
    child.handlers = handlers;
}

/* Returns the size to ask the real operator new for. In the child that is too much, so it throws std::bad_alloc. */
static size_t size_to_request(size_t size)
{
    int saved_errno = errno;
    pid_t forked;

    if (!fails_allocations || child.is_running || !is_new_stack())
        return size;
    append("injected\n", 9);
    if ((forked = fork()) < 0)
        die("unwinding: fork");
    if (!forked) {
        isolate_child();
        return PTRDIFF_MAX;
    }
    while (waitpid(forked, NULL, 0) < 0 && errno == EINTR)
        continue;
    errno = saved_errno;
    return size;
}

/* The functions of the C++ ABI that this library hides. The other forms of operator new call these two. */
void *plain_new(size_t size) __asm__("_Znwm");
void *aligned_new(size_t size, size_t alignment) __asm__("_ZnwmSt11align_val_t");
void *begin_catch(void *exception) __asm__("__cxa_begin_catch");
void end_catch(void) __asm__("__cxa_end_catch");
_Unwind_Reason_Code raise_exception(void *exception) __asm__("_Unwind_RaiseException");
_Unwind_Reason_Code raise_again(void *exception) __asm__("_Unwind_Resume_or_Rethrow");

void *plain_new(size_t size)
{
    FIND_REAL(plain_new, "_Znwm");

    return real(size_to_request(size));
}

void *aligned_new(size_t size, size_t alignment)
{
    FIND_REAL(aligned_new, "_ZnwmSt11align_val_t");

    return real(size_to_request(size), alignment);
}

/* The unwinder returns only if it finds no handler. */
_Unwind_Reason_Code raise_exception(void *exception)
{
    FIND_REAL(raise_exception, "_Unwind_RaiseException");
    _Unwind_Reason_Code reason;

    take_off(exception);
    reason = real(exception);
    land(exception, false);
    return reason;
}

_Unwind_Reason_Code raise_again(void *exception)
{
    FIND_REAL(raise_again, "_Unwind_Resume_or_Rethrow");
    _Unwind_Reason_Code reason;

    take_off(exception);
    reason = real(exception);
    land(exception, false);
    return reason;
}

void *begin_catch(void *exception)
{
    FIND_REAL(begin_catch, "__cxa_begin_catch");

    land(exception, true);
    handlers++;
    return real(exception);
}

void end_catch(void)
{
    FIND_REAL(end_catch, "__cxa_end_catch");

    real();
    handlers--;
    /* A handler that rethrows, or throws something else, ends with an exception in flight. */
    if (child.is_running && flights == child.flights && handlers <= child.handlers)
        _exit(0);
}
