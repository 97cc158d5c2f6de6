// Objects whose lifetime is managed by hand. No invariant is declared: each class's own code shows it.
#include "prelude.hpp"
#include <memory>
#include <new>
#include <string>
#include <utility>

int checked(int value) {
    may_throw();
    return value;
}

// A local's destructor runs during unwinding, on whatever its pointer holds by then.
struct Cursor {
    int *position;
    explicit Cursor(int at) : position(new int(at)) {}
    Cursor(Cursor &&other) noexcept : position(std::exchange(other.position, nullptr)) {}
    ~Cursor() { delete position; }
    int index() const { return position ? *position : -1; }
};

class Playlist {
public:
    Cursor end() const { return Cursor(3); }
    void set(int at, int track) { tracks_[at] = track; }

    Cursor find(int track) const { // expect: None local_freed_twice
        Cursor found = end();
        for (int i = 0; i < 3; ++i) {
            if (tracks_[i] != track) continue;
            delete found.position;
            found.position = new int(i);
            break;
        }
        return found;
    }
    Cursor find_last(int track) const { // expect: Strong local_nulled_before_new
        Cursor found = end();
        for (int i = 2; i >= 0; --i) {
            if (tracks_[i] != track) continue;
            delete found.position;
            found.position = nullptr;
            found.position = new int(i);
            break;
        }
        return found;
    }

private:
    int tracks_[3] = {10, 20, 30};
};

// The members of a constructor that throws are destroyed by the language, whatever its handler did.
class Message {
public:
    Message(const std::string &subject, int words) : subject_(subject) { // expect: None destructor_called_in_ctor
        try {
            compose(words, 0);
        } catch (...) {
            this->~Message();
            throw;
        }
    }
    Message(const std::string &subject, int words, int filler) : subject_(subject) { // expect: Strong body_dropped_in_ctor
        try {
            compose(words, filler);
        } catch (...) {
            drop_body();
            throw;
        }
    }
    Message(const Message &) = delete;
    ~Message() { drop_body(); }
    const std::string &subject() const { return subject_; }

private:
    void compose(int words, int filler) {
        body_ = new int[words];
        for (int i = 0; i < words; ++i) body_[i] = checked(filler);
    }
    void drop_body() noexcept {
        delete[] body_;
        body_ = nullptr;
    }

    std::string subject_;
    int *body_ = nullptr;
};

// Elements in raw storage. Callers keep within the capacity.
class Names {
public:
    explicit Names(int capacity) : items_(static_cast<std::string *>(::operator new(capacity * sizeof(std::string)))) {}
    Names(const Names &) = delete;
    ~Names() {
        clear();
        ::operator delete(items_);
    }
    int size() const { return size_; }
    const std::string &back() const { return items_[size_ - 1]; }
    void push(const std::string &name) {
        new (items_ + size_) std::string(name);
        ++size_;
    }
    void pop() { std::destroy_at(items_ + --size_); }
    void clear() {
        while (size_ > 0) pop();
    }

    void pad(int size, const std::string &name) { // expect: None range_built_uncounted
        for (int i = size_; i < size; ++i) new (items_ + i) std::string(name);
        if (size > size_) size_ = size;
    }
    void pad_stepwise(int size, const std::string &name) { // expect: Basic range_counted_each_turn
        for (; size_ < size; ++size_) new (items_ + size_) std::string(name);
    }
    void pad_by_algorithm(int size, const std::string &name) { // expect: Strong range_built_by_algorithm
        if (size <= size_) return;
        std::uninitialized_fill(items_ + size_, items_ + size, name);
        size_ = size;
    }

private:
    std::string *items_;
    int size_ = 0;
};

struct Point {
    int x, y;
    explicit Point(int at) : x(checked(at)), y(at) {}
};

class Outline {
public:
    explicit Outline(int capacity) : points_(static_cast<Point *>(::operator new(capacity * sizeof(Point)))) {}
    Outline(const Outline &) = delete;
    ~Outline() { ::operator delete(points_); }
    int size() const { return size_; }
    const Point &back() const { return points_[size_ - 1]; }
    void push(int at) {
        new (points_ + size_) Point(at);
        ++size_;
    }
    void clear() { size_ = 0; }

    void pad(int size, int at) { // expect: Strong trivial_range_uncounted assumed
        for (int i = size_; i < size; ++i) new (points_ + i) Point(at);
        if (size > size_) size_ = size;
    }

private:
    Point *points_;
    int size_ = 0;
};

// A tag says which member of a union is in use.
class Value;
struct Address {
    std::string street;
    int number = 1;
};
void describe(Value &value, const Address &address);

class Value {
public:
    Value() = default;
    explicit Value(const Address &address) { // expect: None payload_made_by_callee_of_ctor
        describe(*this, address);
    }
    explicit Value(const Address *address) : Value() { // expect: Strong payload_made_after_delegating
        describe(*this, *address);
    }
    Value(const Value &) = delete;
    ~Value() { reset(); }

    int length() const { return kind_ == Kind::text ? static_cast<int>(text_->size()) : 0; }
    void reset() noexcept {
        if (kind_ == Kind::text) delete text_;
        kind_ = Kind::empty;
        text_ = nullptr;
    }
    void set_number(long number) {
        reset();
        kind_ = Kind::number;
        number_ = number;
    }
    void set_text(const std::string &text) { // expect: Strong payload_before_tag
        std::string *fresh = new std::string(text);
        reset();
        kind_ = Kind::text;
        text_ = fresh;
    }
    void append(char letter) { // expect: None tag_before_payload
        if (kind_ == Kind::number) throw Fault{};
        if (kind_ == Kind::empty) {
            kind_ = Kind::text;
            text_ = new std::string;
        }
        text_->push_back(letter);
    }

private:
    enum class Kind { empty, number, text };
    Kind kind_ = Kind::empty;
    union {
        std::string *text_ = nullptr;
        long number_;
    };
};

void describe(Value &value, const Address &address) {
    value.set_text(address.street);
    checked(address.number);
}

// A flag says whether a buffer holds an object.
class Caption {
public:
    Caption() = default;
    Caption(const Caption &) = delete;
    ~Caption() { reset(); }
    int length() const { return filled_ ? static_cast<int>(text()->size()) : 0; }
    void reset() noexcept {
        if (filled_) text()->~basic_string();
        filled_ = false;
    }

    void replace(const std::string &next) { // expect: None destroyed_then_rebuilt
        if (filled_) text()->~basic_string();
        new (buffer_) std::string(next);
        filled_ = true;
    }
    void replace_after_reset(const std::string &next) { // expect: Basic emptied_then_rebuilt
        reset();
        new (buffer_) std::string(next);
        filled_ = true;
    }
    void replace_from_copy(const std::string &next) { // expect: Strong rebuilt_by_nothrow_move
        std::string copy(next);
        if (filled_) text()->~basic_string();
        new (buffer_) std::string(std::move(copy));
        filled_ = true;
    }

private:
    std::string *text() { return reinterpret_cast<std::string *>(buffer_); }
    const std::string *text() const { return reinterpret_cast<const std::string *>(buffer_); }

    alignas(std::string) unsigned char buffer_[sizeof(std::string)];
    bool filled_ = false;
};
