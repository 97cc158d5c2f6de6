// The user's classes in support.txt.
#pragma once

struct Nested : std::nested_exception {
};

struct Resource : std::pmr::memory_resource {
    int v = 0;
    void *do_allocate(size_t size, size_t) override
    {
        v += may_throw<AllocatorFault>(1);
        return operator new(size);
    }
    void do_deallocate(void *block, size_t, size_t) override
    {
        operator delete(block);
    }
    bool do_is_equal(const memory_resource &other) const noexcept override
    {
        return this == &other;
    }
};

struct Category : std::error_category {
    const char *name() const noexcept override
    {
        return "category";
    }
    std::string message(int) const override
    {
        return std::string(may_throw<CallFault>(3), 'x');
    }
};
