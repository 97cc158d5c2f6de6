// Replaces glibc's allocator with one that counts, and makes operator new a fault point.
#include "resources.hpp"

#include "fixture.hpp"

#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <new>
#include <poll.h>
#include <sys/mman.h>
#include <unistd.h>

namespace
{
constexpr int watched_descriptors = 64;
constexpr size_t largest_block = 1 << 20;
std::atomic<long> blocks;

void *counted(void *block)
{
    blocks += block != nullptr;
    return block;
}
} // namespace

extern "C" {
void *__libc_malloc(size_t);
void *__libc_calloc(size_t, size_t);
void *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);
void __libc_free(void *);
void *__real_mmap(void *, size_t, int, int, int, off_t);
int __real_munmap(void *, size_t);

void *malloc(size_t size) noexcept
{
    return counted(__libc_malloc(size));
}

void *calloc(size_t count, size_t size) noexcept
{
    return counted(__libc_calloc(count, size));
}

void *realloc(void *block, size_t size) noexcept
{
    return block ? __libc_realloc(block, size) : malloc(size);
}

void *memalign(size_t alignment, size_t size) noexcept
{
    return counted(__libc_memalign(alignment, size));
}

void *aligned_alloc(size_t alignment, size_t size) noexcept
{
    return memalign(alignment, size);
}

void *valloc(size_t size) noexcept
{
    return memalign(getpagesize(), size);
}

int posix_memalign(void **out, size_t alignment, size_t size) noexcept
{
    void *block = memalign(alignment, size);
    if (block)
        *out = block;
    return block ? 0 : ENOMEM;
}

void free(void *block) noexcept
{
    blocks -= block != nullptr;
    __libc_free(block);
}

void *__wrap_mmap(void *address, size_t size, int protection, int flags, int descriptor, off_t offset)
{
    void *mapping = __real_mmap(address, size, protection, flags, descriptor, offset);
    blocks += mapping != MAP_FAILED;
    return mapping;
}

void *__wrap_mmap64(void *address, size_t size, int protection, int flags, int descriptor, off_t offset)
{
    return __wrap_mmap(address, size, protection, flags, descriptor, offset);
}

int __wrap_munmap(void *address, size_t size)
{
    int status = __real_munmap(address, size);
    blocks -= status == 0;
    return status;
}
}

void *operator new(size_t size, std::align_val_t alignment)
{
    if (fault_due() || size > largest_block)
        throw std::bad_alloc();
    return memalign(size_t(alignment), size);
}

void *operator new(size_t size)
{
    return operator new(size, std::align_val_t(__STDCPP_DEFAULT_NEW_ALIGNMENT__));
}

void operator delete(void *block) noexcept
{
    free(block);
}

void operator delete(void *block, std::align_val_t) noexcept
{
    free(block);
}

Resources held_resources()
{
    pollfd all[watched_descriptors];
    Resources held = {blocks, 0};

    for (int i = 0; i < watched_descriptors; i++)
        all[i] = {i, 0, 0};
    poll(all, watched_descriptors, 0);
    for (int i = 0; i < watched_descriptors; i++)
        held.descriptors |= std::uint64_t(!(all[i].revents & POLLNVAL)) << i;
    return held;
}

void close_descriptors(std::uint64_t descriptors)
{
    for (int i = 0; i < watched_descriptors; i++)
        if (descriptors >> i & 1)
            close(i);
}
