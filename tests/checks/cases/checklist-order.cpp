struct Phase {
    Phase(const char *list, const char *step) noexcept;
    ~Phase();
};
void rewind(const char *list) noexcept;
struct Boot {
    static constexpr const char *name = "boot", *load = "load", *run = "run";
    static constexpr const char *order[] = {load, run};
};
void early() { rewind(Boot::name); Phase phase(Boot::name, Boot::run); } // reported
void first() { rewind(Boot::name); Phase phase(Boot::name, Boot::load); }
