// The parts of the world that system calls change. Each is set up anew for a run.
struct Process {
    Process()
    {
        sigset_t blocked;

        signal(SIGUSR1, SIG_DFL);
        // Ignoring a signal discards it if it is pending.
        signal(SIGUSR2, SIG_IGN);
        signal(SIGUSR2, SIG_DFL);
        sigemptyset(&blocked);
        sigaddset(&blocked, SIGUSR2);
        sigprocmask(SIG_SETMASK, &blocked, nullptr);
        setenv("MODEL", "old", 1);
        umask(022);
        prctl(PR_SET_NAME, "probe");
    }
};

template <> struct Observer<Process> {
    static std::uint64_t state(Process &)
    {
        const char *variable = getenv("MODEL");
        const mode_t mask = umask(022);
        struct sigaction action;
        sigset_t signals[2] = {};
        char name[16] = {};

        umask(mask);
        sigaction(SIGUSR1, nullptr, &action);
        sigprocmask(SIG_BLOCK, nullptr, &signals[0]);
        sigpending(&signals[1]);
        prctl(PR_GET_NAME, name);
        return stir(stir(stir(state_of(signals), state_of(name)), std::uintptr_t(action.sa_handler)),
                    stir(mask, variable ? *variable : 0));
    }
};

// Has ended, and waits to be reaped.
struct Child {
    pid_t id = fork();
    Child()
    {
        siginfo_t ended;

        if (id == 0)
            _exit(3);
        waitid(P_PID, id, &ended, WEXITED | WNOWAIT);
    }
    ~Child()
    {
        waitpid(id, nullptr, 0);
    }
};

template <> struct Observer<Child> {
    static std::uint64_t state(Child &child)
    {
        siginfo_t ended;
        return waitid(P_PID, child.id, &ended, WEXITED | WNOWAIT);
    }
};

struct Descriptor {
    int number;
    Descriptor(int opened) : number(opened)
    {
        if (number < 0)
            std::abort();
    }
    ~Descriptor()
    {
        close(number);
    }
};

template <> struct Observer<Descriptor> {
    static std::uint64_t state(Descriptor &descriptor)
    {
        const int fd = descriptor.number;
        pollfd events = {fd, POLLIN | POLLRDHUP};
        int waiting = 0, keeps_alive = 0;
        socklen_t size = sizeof keeps_alive;
        char start[8] = {};

        poll(&events, 1, 0);
        ioctl(fd, FIONREAD, &waiting);
        getsockopt(fd, SOL_SOCKET, SO_KEEPALIVE, &keeps_alive, &size);
        pread(fd, start, sizeof start, 0);
        const long all[] = {fcntl(fd, F_GETFL), fcntl(fd, F_GETFD), lseek(fd, 0, SEEK_CUR), events.revents, waiting,
                            keeps_alive};
        return stir(state_of(all), state_of(start));
    }
};

inline int watched(int descriptor)
{
    return outside<Descriptor>(descriptor).number;
}

// One end of a pair of sockets, with bytes to read.
inline int connected_socket()
{
    int ends[2] = {-1, -1};

    socketpair(AF_UNIX, SOCK_STREAM, 0, ends);
    write(watched(ends[1]), "bytes", 5);
    return watched(ends[0]);
}

// Is called "listener" in the working directory, and has a connection to accept.
inline int listening_socket()
{
    const sockaddr_un name = {AF_UNIX, "listener"};
    const auto *address = reinterpret_cast<const sockaddr *>(&name);
    const int server = watched(socket(AF_UNIX, SOCK_STREAM, 0));

    if (bind(server, address, sizeof name) || listen(server, 4) ||
        connect(watched(socket(AF_UNIX, SOCK_STREAM, 0)), address, sizeof name))
        std::abort();
    return server;
}

// Has one event to report, once.
inline int ready_poller()
{
    const int poller = watched(epoll_create1(0));
    epoll_event wanted = {EPOLLIN | EPOLLONESHOT};

    epoll_ctl(poller, EPOLL_CTL_ADD, connected_socket(), &wanted);
    return poller;
}

struct Directory {
    DIR *stream = opendir("folder");
    ~Directory()
    {
        closedir(stream);
    }
};

template <> struct Observer<Directory> {
    static std::uint64_t state(Directory &directory)
    {
        return telldir(directory.stream);
    }
};

// The other fields record how the mutex came to be held.
template <> struct Observer<pthread_mutex_t> {
    static std::uint64_t state(pthread_mutex_t &mutex)
    {
        return stir(mutex.__data.__lock != 0, mutex.__data.__kind);
    }
};
