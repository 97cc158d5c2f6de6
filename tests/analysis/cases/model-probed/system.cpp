// What the manual pages and running the calls have shown.
#include "prelude.hpp"
#include <cstdio>
#include <fcntl.h>
#include <netdb.h>
#include <netinet/in.h>
#include <pthread.h>
#include <sys/epoll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>
#include <unistd.h>

struct Fd { int fd; ~Fd() { if (fd >= 0) close(fd); } };

void counted(int &n) { std::printf("ab%n", &n); may_throw(); } // expect: Basic counted
void printed(char *text, int n) { std::printf("%s %d", text, n); may_throw(); } // expect: Strong printed
void duplicated(int fd) { int copy = fcntl(fd, F_DUPFD, 0); may_throw(); close(copy); } // expect: None/leak duplicated
void asks_flags(int fd) { if (fcntl(fd, F_GETFL) < 0) throw Fault{}; } // expect: Strong asks_flags
void sets_flags(int fd) { fcntl(fd, F_SETFL, O_NONBLOCK); may_throw(); } // expect: Basic sets_flags
void own_flags() { Fd s{socket(AF_INET, SOCK_STREAM, 0)}; if (s.fd < 0) return; fcntl(s.fd, F_SETFL, O_NONBLOCK); may_throw(); } // expect: Strong own_flags
void own_ioctl(int on) { Fd s{socket(AF_INET, SOCK_STREAM, 0)}; if (s.fd < 0) return; ioctl(s.fd, FIONBIO, &on); ioctl(s.fd, FIOCLEX); may_throw(); } // expect: Strong own_ioctl
void asks_size() { winsize size; ioctl(STDOUT_FILENO, TIOCGWINSZ, &size); may_throw(); } // expect: Strong asks_size
void ioctl_output(int &waiting) { Fd s{socket(AF_INET, SOCK_STREAM, 0)}; if (s.fd < 0) return; ioctl(s.fd, FIONREAD, &waiting); may_throw(); } // expect: Basic ioctl_output
void bind_port(const sockaddr_in &at) { Fd s{socket(AF_INET, SOCK_STREAM, 0)}; if (s.fd < 0) return; bind(s.fd, (const sockaddr *)&at, sizeof at); may_throw(); } // expect: Strong bind_port
void bind_path(const sockaddr_un &at) { Fd s{socket(AF_UNIX, SOCK_STREAM, 0)}; if (s.fd < 0) return; bind(s.fd, (const sockaddr *)&at, sizeof at); may_throw(); } // expect: Basic bind_path
void bind_or_throw(int fd, const sockaddr_un &at) { if (bind(fd, (const sockaddr *)&at, sizeof at) != 0) throw Fault{}; } // expect: Strong bind_or_throw
int wait_or_throw(int poller, epoll_event *out) { int n = epoll_wait(poller, out, 8, -1); if (n < 0) throw Fault{}; return n; } // expect: Strong wait_or_throw
void wait_then_throw(int poller, epoll_event *out) { epoll_wait(poller, out, 8, -1); may_throw(); } // expect: Basic wait_then_throw
void scatter_local() { Fd f{open("f", O_RDONLY)}; if (f.fd < 0) return; char b[8]; iovec v{b, 8}; readv(f.fd, &v, 1); may_throw(); } // expect: Strong scatter_local
void scatter_out(char *b) { Fd f{open("f", O_RDONLY)}; if (f.fd < 0) return; iovec v{b, 8}; readv(f.fd, &v, 1); may_throw(); } // expect: Basic scatter_out
void unknown_host(const char *name) { addrinfo *list; int failure = getaddrinfo(name, nullptr, nullptr, &list); if (failure == EAI_NONAME) throw Fault{}; if (!failure) freeaddrinfo(list); } // expect: Strong unknown_host
void checked_lock(pthread_mutex_t &m) { if (pthread_mutex_lock(&m)) throw Fault{}; } // expect: Basic checked_lock
void unchecked_lock(pthread_mutex_t &m) { pthread_mutex_lock(&m); pthread_mutex_unlock(&m); may_throw(); } // expect: Strong unchecked_lock
