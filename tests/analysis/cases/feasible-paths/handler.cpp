// A handler's loop frees all that a container holds, whatever its size has become.
#include <new>
#include <vector>

template <class T> struct Heap {
    using value_type = T;
    Heap() = default;
    template <class U> Heap(const Heap<U> &) noexcept {} // expect: NoThrow Heap::Heap
    T *allocate(std::size_t n) { return static_cast<T *>(::operator new(n * sizeof(T))); } // expect: Strong Heap::allocate
    void deallocate(T *p, std::size_t) { ::operator delete(p); } // expect: NoThrow Heap::deallocate
    void construct(T *p, const T &value) { new (p) T(value); }   // expect: NoThrow Heap::construct
};

struct Note {
    virtual ~Note() = default;
    virtual Note *clone() const = 0;
};
struct Rest : Note {
    Note *clone() const override { return new Rest; } // expect: Strong Rest::clone
};
struct Tone : Note {
    Note *clone() const override { return new Tone; } // expect: Strong Tone::clone
};

struct Tune {
    std::vector<const Note *, Heap<const Note *>> notes;

    Tune(const Tune &other) // expect: Strong Tune::Tune assumed
    {
        try {
            for (const Note *each : other.notes) {
                const Note *copy = each->clone();
                try {
                    notes.push_back(copy);
                } catch (...) {
                    delete copy;
                    throw;
                }
            }
        } catch (...) {
            for (const Note *note : notes)
                delete note;
            throw;
        }
    }
};
