// More overriders than are followed in detail. The one that decides comes last.
namespace crowd {

struct Refusal {};
int total;

struct Job {
    virtual void careful(bool fails) = 0;
    virtual void writes_field(bool fails) = 0;
    virtual void writes_global(bool fails) = 0;
    virtual void counts() = 0;
    virtual void leaks(bool fails) = 0;
};

#define ONE(name)                                                                       \
    struct name : Job {                                                                 \
        int runs;                                                                       \
        void careful(bool fails) override { if (fails) throw Refusal{}; ++runs; }       \
        void writes_field(bool fails) override { if (fails) throw Refusal{}; ++runs; }  \
        void writes_global(bool fails) override { if (fails) throw Refusal{}; ++runs; } \
        void counts() override {}                                                       \
        void leaks(bool) override {}                                                    \
    };
#define THREE(name) ONE(name##0) ONE(name##1) ONE(name##2)
#define NINE(name) THREE(name##0) THREE(name##1) THREE(name##2)
#define MANY(name) NINE(name##0) NINE(name##1) NINE(name##2) NINE(name##3) NINE(name##4) NINE(name##5)
MANY(A) MANY(B) MANY(C) MANY(D) MANY(E)

struct Last : Job {
    int runs;
    void careful(bool fails) override { if (fails) throw Refusal{}; ++runs; }
    void writes_field(bool fails) override { ++runs; if (fails) throw Refusal{}; }
    void writes_global(bool fails) override { ++total; if (fails) throw Refusal{}; }
    void counts() override { ++runs; }
    void leaks(bool fails) override { int *block = new int; if (fails) throw Refusal{}; delete block; }
};

void all_careful(Job &job, bool fails) { job.careful(fails); } // expect: Strong all_careful
void last_writes_field(Job &job, bool fails) { job.writes_field(fails); } // expect: Basic last_writes_field
void last_writes_global(Job &job, bool fails) { job.writes_global(fails); } // expect: Basic last_writes_global
void last_counts(Job &job) { job.counts(); throw Refusal{}; } // expect: Basic last_counts
void last_leaks(Job &job, bool fails) { job.leaks(fails); } // expect: None/callee last_leaks

} // namespace crowd
