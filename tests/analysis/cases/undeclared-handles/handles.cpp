// C handles, reference counts and stored callbacks. No pair is declared: each class's own code shows it.
#include "prelude.hpp"
#include <functional>
#include <memory>
#include <vector>

extern "C" {
struct store;
int store_open(const char *path, store **out); // sets *out even when it reports failure
void store_close(store *handle);
int store_count(store *handle);

struct wire;
wire *wire_dial(int port); // null on failure
void wire_hangup(wire *handle);
int wire_send(wire *handle, int word);

struct image;
void image_ref(image *handle);
void image_unref(image *handle);
int image_width(const image *handle);
}

class Archive {
public:
    explicit Archive(const char *path) { // expect: None failed_open_not_closed
        if (store_open(path, &store_) != 0) throw Fault{};
    }
    Archive() { // expect: Strong failed_open_closed assumed
        if (store_open("default", &store_) != 0) {
            store_close(store_);
            throw Fault{};
        }
    }
    Archive(const Archive &) = delete;
    ~Archive() { store_close(store_); }
    int count() const { return store_count(store_); }

private:
    store *store_ = nullptr;
};

class SharedArchive {
public:
    explicit SharedArchive(const char *path) { // expect: None handle_wrapped_after_check
        store *raw = nullptr;
        if (store_open(path, &raw) != 0) throw Fault{};
        store_ = std::shared_ptr<store>(raw, store_close);
    }
    SharedArchive() { // expect: Strong handle_wrapped_before_check assumed
        store *raw = nullptr;
        const int status = store_open("default", &raw);
        store_ = std::shared_ptr<store>(raw, store_close);
        if (status != 0) throw Fault{};
    }
    int count() const { return store_count(store_.get()); }

private:
    std::shared_ptr<store> store_;
};

class Line {
public:
    explicit Line(int port) : wire_(wire_dial(port)) { // expect: Strong null_handle_needs_no_close assumed
        if (!wire_) throw Fault{};
    }
    Line(const Line &) = delete;
    ~Line() {
        if (wire_) wire_hangup(wire_);
    }
    bool send(int word) { return wire_ && wire_send(wire_, word) == 0; }
    void hang_up() {
        if (wire_) wire_hangup(wire_);
        wire_ = nullptr;
    }

    void redial(int port) { // expect: None closed_handle_kept
        if (wire_) wire_hangup(wire_);
        wire_ = dial(port);
    }
    void redial_from_idle(int port) { // expect: Basic closed_handle_cleared
        hang_up();
        wire_ = dial(port);
    }

private:
    static wire *dial(int port) {
        wire *fresh = wire_dial(port);
        if (!fresh) throw Fault{};
        return fresh;
    }

    wire *wire_;
};

class Gallery {
public:
    Gallery() = default;
    Gallery(const Gallery &) = delete;
    ~Gallery() {
        for (image *picture : pictures_) image_unref(picture);
    }
    int last_width() const { return pictures_.empty() ? 0 : image_width(pictures_.back()); }
    void drop_last() {
        image_unref(pictures_.back());
        pictures_.pop_back();
    }

    void add(image *picture) { // expect: None referenced_before_stored
        image_ref(picture);
        pictures_.push_back(picture);
    }
    void add_stored_first(image *picture) { // expect: Strong referenced_after_stored assumed
        pictures_.push_back(picture);
        image_ref(picture);
    }
    void add_widths_to(std::vector<int> &widths) const { // expect: Basic handles_only_read
        for (image *picture : pictures_) widths.push_back(image_width(picture));
    }

private:
    std::vector<image *> pictures_;
};

// Each stored function has one target, given where it is declared or in the constructor.
class Form {
public:
    Form() : validate_([](int) { may_throw(); }) {}
    bool add_field(int field) {
        if (walking_) return false;
        fields_.push_back(field);
        return true;
    }

    void validate_all() { // expect: None flag_stuck_by_stored_function
        walking_ = true;
        for (int field : fields_) validate_(field);
        walking_ = false;
    }
    void validate_all_guarded() { // expect: Strong flag_cleared_by_guard
        struct Walk {
            bool &flag;
            bool before = flag;
            ~Walk() { flag = before; }
        } walk{walking_};
        walking_ = true;
        for (int field : fields_) validate_(field);
    }
    int weight() { // expect: NoThrow stored_function_cannot_throw
        int sum = 0;
        walking_ = true;
        for (int field : fields_) sum += weigh_(field);
        walking_ = false;
        return sum;
    }

private:
    const std::function<void(int)> validate_;
    const std::function<int(int)> weigh_ = [](int field) { return field % 7; };
    std::vector<int> fields_;
    bool walking_ = false;
};
