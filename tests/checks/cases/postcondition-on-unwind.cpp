struct Ensure {
    ~Ensure() { if (!flag) __builtin_abort(); }
    const bool &flag;
};
#define ENSURE(flag) Ensure ensure{flag}
bool done;
void fails(int n) { ENSURE(done); if (n) throw n; done = true; } // reported
void fails_first(int n) { if (n) throw n; ENSURE(done); done = true; }
