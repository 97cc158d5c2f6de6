// Ownership written by hand: shared defaults, counts, conditional hand-overs and C handles.
#include "prelude.hpp"

struct Style {
    int indent = 4;
};

Style house_style;

// Uses the house style until it is given one of its own.
struct Paragraph {
    Style *style = &house_style;
    Paragraph() = default;
    Paragraph(const Paragraph &) = delete;
    ~Paragraph() {
        if (style != &house_style) delete style;
    }
};

void print_quote_in_own_style() { // expect: Strong sentinel_replaced
    Paragraph quote;
    quote.style = new Style;
    quote.style->indent = 8;
    may_throw();
}

struct Page {
    int pins = 1;
    int hits = 0;
};

// Counts its references, and also how often the page was asked for.
class PageRef {
    Page *page;

public:
    explicit PageRef(Page *pinned) noexcept : page(pinned) {
        ++page->pins;
        ++page->hits;
    }
    PageRef(const PageRef &) = delete;
    ~PageRef() {
        if (--page->pins == 0) delete page;
    }
};

void read_page(Page *page) { // expect: Basic counted_handle_statistic
    PageRef ref(page);
    may_throw();
}

struct Packet {
    int bytes;
};

// Frees the packet only when it returns true.
static bool drop_if_oversized(Packet *packet, int limit) noexcept {
    if (packet->bytes <= limit) return false;
    delete packet;
    return true;
}

void transmit_or_complain(int bytes, int limit) { // expect: Strong handed_over_before_throw
    Packet *packet = new Packet{bytes};
    if (drop_if_oversized(packet, limit)) throw Fault{};
    delete packet;
}

// The handle comes back through the last parameter; the result is 0 for success.
extern "C" {
struct store;
int store_open(const char *name, store **out);
void store_close(store *handle);
}

void query_store(const char *name) { // expect: Strong out_parameter_closed assumed
    store *handle = nullptr;
    if (store_open(name, &handle) != 0) throw Fault{};
    try {
        may_throw();
    } catch (...) {
        store_close(handle);
        throw;
    }
    store_close(handle);
}

void query_store_unguarded(const char *name) { // expect: None out_parameter_left_open
    store *handle = nullptr;
    if (store_open(name, &handle) != 0) return;
    may_throw();
    store_close(handle);
}

void transmit(int bytes, int limit) { // expect: None/leak transmit
    Packet *packet = new Packet{bytes};
    if (drop_if_oversized(packet, limit)) return;
    may_throw();
    delete packet;
}
