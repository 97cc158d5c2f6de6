#include <string>

struct Clash {};
struct Other {};

template <class F> struct Undo {
    F f;
    bool armed = true;
    ~Undo()
    {
        if (armed)
            f();
    }
};
template <class F> Undo(F) -> Undo<F>;

struct Hall {
    int seat, taken, price, total;
    std::string title, banner;

    bool is_free(int wanted) const { return wanted < 100; }
    void require_free(int wanted) const
    {
        if (!is_free(wanted))
            throw Clash();
    }
    void reseat()
    {
        if (seat >= 100)
            throw Clash();
        taken = seat;
    }
    void repaint()
    {
        if (title.empty())
            throw Clash();
        banner = title;
    }
    void recount() { total = 2 * price; }

    void bare(int wanted)
    {
        seat = wanted; // reported
        reseat();
    }
    void cannot_fail(int wanted)
    {
        price = wanted;
        recount();
    }

    void repaired(int wanted)
    {
        int old = seat;
        seat = wanted;
        try {
            reseat();
        } catch (const Clash &) {
            seat = old;
            reseat();
        }
    }
    void not_reinferred_again(int wanted)
    {
        int old = seat;
        seat = wanted; // reported
        try {
            reseat();
        } catch (const Clash &) {
            seat = old;
        }
    }
    void not_the_old_value(int wanted)
    {
        seat = wanted; // reported
        try {
            reseat();
        } catch (const Clash &) {
            seat = 0;
            reseat();
        }
    }
    void wrong_handler(int wanted)
    {
        int old = seat;
        seat = wanted; // reported
        try {
            reseat();
        } catch (const Other &) {
            seat = old;
            reseat();
        }
    }
    void guarded(int wanted)
    {
        int old = seat;
        Undo undo{[&] {
            seat = old;
            reseat();
        }};
        seat = wanted;
        reseat();
        undo.armed = false;
    }
    void rename(const std::string &wanted)
    {
        title = wanted; // reported
        repaint();
    }
    void rename_repaired(const std::string &wanted)
    {
        std::string old = title;
        title = wanted;
        try {
            repaint();
        } catch (...) {
            title = std::move(old);
            repaint();
            throw;
        }
    }

    void predicted(int wanted)
    {
        if (!is_free(wanted))
            return;
        seat = wanted;
        reseat();
    }
    void required(int wanted)
    {
        require_free(wanted);
        seat = wanted;
        reseat();
    }
    void prediction_ignored(int wanted)
    {
        is_free(wanted);
        seat = wanted; // reported
        reseat();
    }
    void predicted_on_one_path(int wanted, bool careful)
    {
        if (careful && !is_free(wanted))
            return;
        seat = wanted; // reported
        reseat();
    }
    void predicted_too_late(int wanted)
    {
        seat = wanted; // reported
        reseat();
        require_free(wanted);
    }
    void step(int wanted)
    {
        seat = wanted;
        reseat();
    }
    void predicts_for_the_step(int wanted)
    {
        if (is_free(wanted))
            step(wanted);
    }
};
