// Only a copy follows the pointer, and it goes by the source's count.
#include <cstddef>
#include <cstring>

class Waveform {
public:
    ~Waveform() { delete[] values_; }
    void replace(const Waveform &from) { // expect: None/unusable count_beside_null_in_a_source
        if (this == &from) return;
        delete[] values_;
        values_ = nullptr;
        count_ = from.count_;
        if (!count_) return;
        values_ = new short[count_];
        std::memcpy(values_, from.values_, count_ * sizeof(short));
    }
    void replace_from_empty(const Waveform &from) { // expect: Basic count_is_cleared_with_the_pointer
        if (this == &from) return;
        delete[] values_;
        values_ = nullptr;
        count_ = 0;
        if (!from.count_) return;
        values_ = new short[from.count_];
        count_ = from.count_;
        std::memcpy(values_, from.values_, count_ * sizeof(short));
    }

private:
    short *values_ = nullptr;
    std::size_t count_ = 0;
};

class Bytes {
public:
    Bytes(const Bytes &from) : data_(new char[from.size_]), size_(from.size_) { std::memcpy(data_, from.data_, size_); }
    ~Bytes() { delete[] data_; }
    void reset(std::size_t size) { // expect: None/unusable copy_constructor_shows_it
        delete[] data_;
        data_ = nullptr;
        size_ = size;
        data_ = new char[size];
    }

private:
    char *data_;
    std::size_t size_;
};

// The copy tests the pointer itself.
class Careful {
public:
    Careful(const Careful &from) : data_(from.data_ ? new char[from.size_] : nullptr), size_(from.size_) {
        if (from.data_) std::memcpy(data_, from.data_, size_);
    }
    ~Careful() { delete[] data_; }
    void reset(std::size_t size) { // expect: Basic copy_tests_the_pointer
        delete[] data_;
        data_ = nullptr;
        size_ = size;
        data_ = new char[size];
    }

private:
    char *data_;
    std::size_t size_;
};
