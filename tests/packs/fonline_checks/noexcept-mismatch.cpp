struct Window {
#if HEADLESS
    void show() noexcept {} // reported
    void hide() noexcept {}
    void move() {}
#else
    void show() { shown = true; }
    void hide() noexcept { shown = false; }
    void move() { shown = true; }
#endif
    bool shown;
};
