// A Lockable of the user's, which can fail to lock.
#pragma once

struct LockFault {
};

struct Lockable {
    int v = 0;
    void lock()
    {
        v += may_throw<LockFault>(1);
    }
    bool try_lock()
    {
        if (may_throw<LockFault>(v))
            return false;
        v++;
        return true;
    }
    void unlock() noexcept
    {
        v--;
    }
};
