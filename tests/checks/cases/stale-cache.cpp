#include <algorithm>
#include <map>
#include <vector>

struct Book {
    int shelf = 0;
    int loans = 0;
};

template <class F> struct Finally {
    F f;
    ~Finally() { f(); }
};
template <class F> Finally(F) -> Finally<F>;

void clear(int &number) { number = 0; }

struct Library {
    std::vector<Book> books;
    std::vector<int> visitors;
    std::map<int, int> by_shelf;

    void reindex()
    {
        by_shelf.clear();
        for (Book &book : books)
            ++by_shelf[book.shelf];
    }
    int &shelf_of(int i) { return books[i].shelf; }

    void move(int i, int shelf)
    {
        books[i].shelf = shelf; // reported
    }
    void move_through_the_culprit(int i) { move(i, 1); }
    void lend(int i) { ++books[i].loans; }
    void move_and_reindex(int i, int shelf)
    {
        books[i].shelf = shelf;
        reindex();
    }
    void reindex_and_move(int i, int shelf)
    {
        reindex();
        books[i].shelf = shelf; // reported
    }
    void move_by_hand(int i, int shelf)
    {
        --by_shelf[books[i].shelf];
        ++by_shelf[shelf];
        books[i].shelf = shelf;
    }
    void move_two(int shelf)
    {
        books[0].shelf = shelf; // reported
        move_by_hand(1, shelf);
    }

    void return_early(int i, int shelf, bool quiet)
    {
        books[i].shelf = shelf; // reported
        if (quiet)
            return;
        reindex();
    }
    void index_unless_unshelved(int i, int shelf)
    {
        books[i].shelf = shelf;
        if (shelf)
            ++by_shelf[shelf];
    }
    void reindex_by_flag(bool first, bool second)
    {
        bool moved = false;
        if (first) {
            books[0].shelf = 1;
            moved = true;
        }
        if (second) {
            books[1].shelf = 1;
            moved = true;
        }
        if (moved)
            reindex();
    }
    void roll_back(int i, int shelf, bool refused)
    {
        int old = books[i].shelf;
        books[i].shelf = shelf;
        if (refused) {
            books[i].shelf = old;
            return;
        }
        reindex();
    }
    void reindex_by_guard(int i)
    {
        Finally guard{[&] { reindex(); }};
        books[i].shelf = 2;
    }

    void through_an_accessor(int i)
    {
        shelf_of(i) = 3; // reported
    }
    void through_a_parameter(int i)
    {
        clear(books[i].shelf); // reported
    }
    void other_field_through_a_parameter(int i) { clear(books[i].loans); }
    void in_a_loop()
    {
        for (Book &book : books)
            book.shelf = 0; // reported
    }
    void in_an_algorithm()
    {
        std::for_each(books.begin(), books.end(), [](Book &book) { book.shelf = 0; }); // reported
    }
    template <class F> void visit(F visitor) { visitor(books[0]); }
    void in_a_visitor()
    {
        visit([](Book &book) { book.shelf = 0; }); // reported
    }
    int on_a_copy(int i)
    {
        Book copy = books[i];
        [&] { copy.shelf = 4; }();
        return copy.shelf;
    }
    void on_copies()
    {
        std::vector<Book> copies = books;
        for (Book &book : copies)
            book.shelf = 0;
    }

    void discard(int i)
    {
        books.erase(books.begin() + i); // reported
    }
    void discard_all()
    {
        books.clear(); // reported
    }
    void replace(int i, const Book &book)
    {
        books[i] = book; // reported
    }
    void discard_and_unlist()
    {
        --by_shelf[books.back().shelf];
        books.pop_back();
    }
    void dismiss() { visitors.pop_back(); }
    void destroy(Book *book)
    {
        delete book; // reported
    }

    void step(int i) { books[i].shelf = 5; }
    void completes_the_step(int i)
    {
        step(i);
        reindex();
    }
    void forgets_to(int i)
    {
        step(i); // reported
    }
};

struct Model {
    int speed;
};

struct Cart {
    int speed = 0;
    Model *model = nullptr;

    void set(int value)
    {
        speed = value;
        if (model)
            model->speed = 1;
    }
    void read_back() { speed = model->speed; }
    void stop()
    {
        speed = 0; // reported
    }
};

void completes_a_writer(Cart &cart)
{
    cart.stop();
    cart.model->speed = 0;
}
