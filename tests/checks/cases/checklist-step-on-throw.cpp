struct Phase {
    Phase(const char *list, const char *step) noexcept;
    ~Phase();
};
void rewind(const char *list) noexcept;
struct Boot {
    static constexpr const char *name = "boot", *load = "load", *run = "run";
    static constexpr const char *order[] = {load, run};
};
void fails(int n) { Phase phase(Boot::name, Boot::load); if (n) throw n; } // reported
void fails_first(int n) { if (n) throw n; Phase phase(Boot::name, Boot::load); }
