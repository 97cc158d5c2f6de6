# The C library, POSIX and the compiler's builtins. docs/models.md explains the steps.
# None of these throws by itself; the models say what each changes, acquires and releases.

unobservable: ['std(out|err)', '__std(out|err)p', 'errno']

models:
  # ---- The compiler ----
  - {match: '__builtin_\w+', shape: '\(([^*&.]|const \w+ \*)*\)', does: ''}
  - {match: '__builtin_(is\w+|fpclassify|signbit\w*|prefetch|frame_address|return_address|va_end|va_start|va_copy|[cp]\w+g)', does: ''}
  - {match: '__builtin_([us]?(add|sub|mul)l{0,2})_overflow', does: 'change arg2.target'}
  - {match: '__builtin_(add|sub)c(b|s|l{0,2})', does: 'change arg3.target'}
  - {match: '__builtin_(elementwise|reduce)_\w+', does: ''}
  # Those that take no pointer. The size of a vector type is spelled as a product.
  - {match: '__builtin_ia32_\w+', shape: '\(([^*]|\* sizeof)*\)', does: ''}
  - {match: '__builtin_(trap|debugtrap|abort|verbose_trap)', does: 'terminate'}
  - {match: '(__builtin_)?alloca', does: ''}
  - {match: '__sync_synchronize', does: 'synchronise'}
  - {match: '__sync_\w+_\w+', does: 'change arg0.target'}
  - {match: '(__cxxabiv1::)?__cxa_demangle', does: 'change arg1.range arg2.target arg3.target; maybe; acquire result "the-name-from-__cxa_demangle"; else; set result null'}

  # ---- The process ----
  - {match: '(abort|exit|_exit|_Exit|quick_exit|__assert_fail|__assert_perror_fail|__assert|__assert_rtn|pthread_exit)', does: 'terminate'}
  - {match: '(__errno_location|__error|getenv|secure_getenv|strerror|strsignal|getpid|getppid|gettid|gete?[ug]id|getpagesize|sysconf|isatty|fileno|clock|difftime|localeconv|sigismember|getpgrp|getpgid|getsid|get_nprocs|sched_getcpu)', does: ''}
  - {match: '(sleep|usleep|sched_yield|pause)', does: 'synchronise'}
  - {match: 'nanosleep', does: 'synchronise; change arg1.target'}
  - {match: 'clock_nanosleep', does: 'synchronise; change arg3.target'}
  - {match: '(setenv|unsetenv|putenv|setlocale|tzset|srand|srandom|srand48|rand|random|[dlm]rand48|system|fork|clone|kill|raise|alarm|umask|setsid|setpgid|personality|(__)?res_init|exec[lv]p?e?|setrlimit)', does: 'change world'}
  - {match: '(atexit|at_quick_exit)', does: 'defer arg0; change world'}
  - {match: 'signal', does: 'change world'}
  - {match: '(sigaction|sigprocmask|pthread_sigmask)', does: 'change world arg2.target'}
  - {match: '(sigemptyset|sigfillset|sigaddset|sigdelset|time|times|rand_r|uname|sysinfo|mktime|timegm)', does: 'change arg0.target'}
  - {match: '(clock_gettime|clock_getres|getrlimit|getrusage)', does: 'change arg1.target'}
  - {match: 'gettimeofday', does: 'change arg0.target arg1.target'}
  - {match: 'getloadavg', does: 'change arg0.range'}
  - {match: '(localtime_r|gmtime_r)', does: 'change arg1.target; maybe; set result arg1; else; set result null'}
  - {match: '(localtime|gmtime|ctime|asctime)', does: ''}
  - {match: '(ctime_r|asctime_r)', does: 'change arg1.range; maybe; set result arg1; else; set result null'}
  - {match: 'strptime', does: 'change arg2.target; maybe; set result &arg0.range; else; set result null'}
  - {match: 'wait', does: 'change world arg0.target'}
  - {match: 'waitpid', does: 'change world arg1.target'}
  - {match: 'posix_spawnp?', does: 'change world arg0.target'}
  - {match: 'posix_spawn(attr|_file_actions)_(init|destroy|set\w+|add\w+)', does: 'change arg0.target'}
  - {match: 'get(pw(uid|nam)|gr(gid|nam))_r', does: 'mix arg1.target &arg2.range; change arg2.range; maybe; set arg4.target arg1; else; set arg4.target null'}
  # What these do depends on a request, so they may write through any argument.
  - {match: 'prctl', does: 'change world arg1+.range'}
  # On Linux, 21523 is TIOCGWINSZ and 21531 FIONREAD, which only ask.
  - {match: 'ioctl', does: 'change arg2.range; if-equal arg1 21523; else; if-equal arg1 21531; else; if-own arg0; else; change world'}

  # ---- Memory ----
  - {match: '(__builtin_)?(malloc|calloc|aligned_alloc|memalign|valloc)', does: 'maybe; acquire result "the-block-from-malloc"; else; set result null'}
  - {match: '(__builtin_)?(strdup|strndup|wcsdup)', does: 'maybe; acquire result "the-string-from-strdup"; else; set result null'}
  - {match: 'backtrace_symbols', does: 'maybe; acquire result "the-list-from-backtrace_symbols"; else; set result null'}
  - {match: '(__builtin_)?reallocarray', does: 'maybe; acquire result "the-block-from-realloc"; mix result.range arg0.range; release arg0; else; set result null'}
  - {match: '(__builtin_)?realloc', does: 'maybe; acquire result "the-block-from-realloc"; carry result arg0 arg1; mix result.range arg0.range; release arg0; else; set result null'}
  - {match: 'posix_memalign', does: 'maybe; acquire arg0.target "the-block-from-posix_memalign"; set result 0; else; count n; add result n 1'}
  - {match: '(__builtin_)?free', does: 'release arg0'}
  # 1 is MAP_SHARED.
  - {match: 'mmap(64)?', does: 'maybe; acquire result "the-mapping-from-mmap"; if-bits arg3 1; map-file result; end; else; set result -1'}
  - {match: 'munmap', does: 'release arg0'}
  - {match: '(msync|mprotect|m(un)?lock)', does: ''}
  - {match: 'v?asprintf', does: 'count-into arg2+; maybe; acquire arg0.target "the-string-from-asprintf"; count result; else; change arg0.target; set result -1'}
  - {match: '(__builtin_)?(__)?w?mem(cpy|move)(_chk)?', does: 'carry arg0 arg1 arg2; if arg2; follow arg0; follow arg1; mix arg0.range arg1.range; end; set result arg0'}
  - {match: '(__builtin_)?(__)?(w?memset|memccpy|bzero|explicit_bzero|(str|wcs)n?(cpy|cat)|strl(cpy|cat)|stpn?cpy|strxfrm)(_chk)?', does: 'change arg0.range; set result &arg0.range'}

  # ---- Strings and numbers ----
  - {match: '(__builtin_)?(w?memcmp|bcmp|(str|wcs)(n?len|n?cmp|n?casecmp|coll|c?spn))', does: ''}
  - {match: '(__builtin_)?(w?memr?chr|char_memchr|(str|wcs)(r?chr|str|pbrk)|strcasestr|memmem|basename)', does: 'maybe; set result &arg0.range; else; set result null'}
  - {match: 'strtok', does: 'change world arg0.range; set result &arg0.range'}
  - {match: 'strtok_r', does: 'change arg0.range arg2.target.range; mix arg2.target arg2.target &arg0.range; mix result arg2.target'}
  - {match: 'strsep', does: 'set result arg0.target; change arg0.target.range arg0.target'}
  - {match: '(dirname|__xpg_basename)', does: 'change arg0.range; set result &arg0.range'}
  - {match: '(str|wcs)to(u?ll?|f|d|ld|[iu]max)', does: 'set arg1.target &arg0.range'}
  - {match: '(ato(i|l|ll|f)|l{0,2}abs|l{0,2}div|isw?(alnum|alpha|ascii|blank|cntrl|digit|graph|lower|print|punct|space|upper|xdigit)|tow?(lower|upper)|hton[sl]|ntoh[sl]|btowc|wctob|ffs)', does: ''}
  - {match: '(a?(sin|cos|tan)h?|atan2|exp2?|expm1|log(2|10|1p|b)?|ilogb|pow|sqrt|cbrt|hypot|fabs|floor|ceil|l{0,2}round|trunc|l{0,2}rint|nearbyint|fmod|remainder|fmin|fmax|fdim|fma|ldexp|scalbl?n|copysign|nextafter|nexttoward|erfc?|[lt]gamma|nan|isnan|isinf)[fl]?', does: ''}
  - {match: '(__builtin_)?(frexp|modf)[fl]?', does: 'change arg1.target'}
  - {match: '(__builtin_)?remquo[fl]?', does: 'change arg2.target'}
  - {match: '(__builtin_)?(__)?(vsn?printf|vswprintf|strftime|wcstombs|mbstowcs|wctomb|mbtowc|gethostname)(_chk)?', does: 'change arg0.range'}
  - {match: '(__builtin_)?(__)?(sn?printf|swprintf)(_chk)?', does: 'change arg0.range; count-into arg2+'}
  - {match: '(wcrtomb|mbrtowc)', does: 'change arg0.range last.target'}
  - {match: '(wcsrtombs|mbsrtowcs)', does: 'change arg0.range arg1.target last.target'}
  - {match: 'getcwd', does: 'change arg0.range; maybe; set result null; else; if-null arg0; acquire result "the-path-from-getcwd"; else; set result arg0'}
  - {match: 'realpath', does: 'change arg1.range; maybe; set result null; else; if-null arg1; acquire result "the-path-from-realpath"; else; set result arg1'}
  - {match: '(canonicalize_file_name|get_current_dir_name)', does: 'maybe; acquire result "the-path-from-the-C-library"; else; set result null'}
  - {match: '(strerror_r|readlink)', does: 'change arg1.range; set result &arg1.range'}
  - {match: 'sscanf', does: 'change arg2+.range'}
  - {match: 'qsort', does: 'change arg0.range; comparisons &arg0.range'}
  - {match: 'bsearch', does: 'comparisons &arg0.target &arg1.range; maybe; set result &arg1.range; else; set result null'}
  - {match: 'regcomp', does: 'change arg0.target'}
  - {match: 'regfree', does: 'change arg0.target'}
  - {match: 'regexec', does: 'change arg3.range'}
  - {match: 'regerror', does: 'change arg2.range'}

  # ---- Streams. Writing to one that was opened here changes the world; reading from it changes nothing ----
  - {match: 'fopen(64)?', does: 'maybe; if-starts arg1 "r"; else; change world; end; acquire result "the-file-from-fopen"; else; set result null'}
  - {match: 'setmntent', does: 'maybe; if-starts arg1 "r"; else; change world; end; acquire result "the-file-from-setmntent"; else; set result null'}
  - {match: 'fmemopen', does: 'maybe; if-starts arg2 "r"; if-starts arg2 "r+"; change arg0.range; end; if-starts arg2 "rb+"; change arg0.range; end; else; change arg0.range; end; acquire result "the-file-from-fopen"; else; set result null'}
  - {match: 'tmpfile', does: 'maybe; acquire result "the-file-from-fopen"; else; set result null'}
  - {match: 'fdopen', does: 'maybe; keep arg0; acquire result "the-file-from-fdopen"; else; set result null'}
  - {match: 'freopen(64)?', does: 'emit arg2.target; if-starts arg1 "r"; else; change world; end; maybe; set result arg2; else; keep arg2; set result null'}
  - {match: 'popen', does: 'maybe; change world; acquire result "the-pipe-from-popen"; else; set result null'}
  - {match: '(fclose|pclose|endmntent|closedir|dlclose|freeaddrinfo|freeifaddrs)', does: 'release arg0'}
  - {match: '(__builtin_)?(__)?(v?w?printf|puts|putchar|perror|v?syslog|openlog|closelog)(_chk)?', does: 'count-into arg1+'}
  - {match: '(feof|ferror|ftello?|f(un)?lockfile|dirfd)', does: ''}
  - {match: '(__builtin_)?v?fw?printf', does: 'count-into arg2+; emit arg0.target; if-own arg0; change world'}
  - {match: '(fputs|fputc|putc)(_unlocked)?', does: 'emit arg1.target; if-own arg1; change world'}
  - {match: 'fwrite(_unlocked)?', does: 'emit arg3.target; if-own arg3; change world'}
  - {match: '((fflush|clearerr|f?getc)(_unlocked)?|fseeko?|fsetpos|rewind|setv?buf|setbuffer|setlinebuf|getmntent)', does: 'emit arg0.target'}
  - {match: 'ungetc', does: 'emit arg1.target'}
  - {match: 'fgetpos', does: 'change arg1.target'}
  - {match: 'fread(_unlocked)?', does: 'emit arg3.target; change arg0.range'}
  - {match: 'fgets', does: 'emit arg2.target; change arg0.range; maybe; set result arg0; else; set result null'}
  - {match: '(getline|getdelim)', does: 'emit last.target; change arg1.target; if-null arg0.target; acquire arg0.target "the-line-from-getline"; else; change arg0.target.range'}
  - {match: 'fscanf', does: 'emit arg0.target; change arg2+.range'}
  - {match: '(getchar|scanf)', does: 'change world arg1+.range'}

  # ---- Files and sockets ----
  # 576 is O_CREAT | O_TRUNC on Linux.
  - {match: 'open(64)?', does: 'maybe; if-bits arg1 576; change world; end; acquire result "the-descriptor-from-open"; else; set result -1'}
  - {match: 'openat(64)?', does: 'maybe; if-bits arg2 576; change world; end; acquire result "the-descriptor-from-open"; else; set result -1'}
  - {match: 'creat(64)?', does: 'maybe; change world; acquire result "the-descriptor-from-open"; else; set result -1'}
  - {match: 'socket', does: 'maybe; acquire result "the-descriptor-from-socket"; else; set result -1'}
  - {match: '(epoll_create1?|eventfd|timerfd_create|memfd_create|inotify_init1?)', does: 'maybe; acquire result "the-new-descriptor"; else; set result -1'}
  - {match: 'dup', does: 'maybe; acquire result "the-descriptor-from-dup"; else; set result -1'}
  - {match: 'accept4?', does: 'maybe; change world arg1.target arg2.target; acquire result "the-descriptor-from-accept"; else; set result -1'}
  - {match: 'mko?stemps?', does: 'change arg0.range; maybe; change world; acquire result "the-descriptor-from-mkstemp"; else; set result -1'}
  - {match: 'mkdtemp', does: 'change arg0.range; maybe; change world; set result arg0; else; set result null'}
  - {match: 'pipe2?', does: 'maybe; acquire arg0.target "the-read-end-from-pipe"; add n arg0 1; acquire n.target "the-write-end-from-pipe"; set result 0; else; set result -1'}
  - {match: 'socketpair', does: 'maybe; acquire arg3.target "the-first-socket-from-socketpair"; add n arg3 1; acquire n.target "the-second-socket-from-socketpair"; set result 0; else; set result -1'}
  - {match: 'epoll_ctl', does: 'maybe; change world; keep arg3.target; set result 0; else; set result -1'}
  # An event that is reported only once is used up.
  - {match: 'epoll_p?wait', does: 'maybe; set result -1; else; count result; change arg1.range; if-own arg0; else; change world'}
  - {match: 'timerfd_settime', does: 'change arg3.target; if-own arg0; else; change world'}
  - {match: 'opendir', does: 'maybe; acquire result "the-directory-from-opendir"; else; set result null'}
  - {match: 'fdopendir', does: 'maybe; keep arg0; acquire result "the-directory-from-opendir"; else; set result null'}
  - {match: 'scandir', does: 'comparisons; maybe; acquire arg1.target "the-list-from-scandir"; count result; else; set result -1'}
  - {match: 'dlopen', does: 'maybe; acquire result "the-library-from-dlopen"; else; set result null'}
  - {match: '(dlsym|dlerror|access|faccessat|alphasort|posix_fadvise|gai_strerror|inet_addr|inet_ntoa)', does: ''}
  - {match: 'getaddrinfo', does: 'maybe; acquire arg3.target "the-list-from-getaddrinfo"; set result 0; else; count n; subtract result -1 n'}
  - {match: 'getifaddrs', does: 'maybe; acquire arg0.target "the-list-from-getifaddrs"; set result 0; else; set result -1'}
  - {match: 'getnameinfo', does: 'change arg2.range arg4.range'}
  - {match: 'gethostbyname_r', does: 'mix arg1.target &arg2.range; change arg2.range arg5.target; maybe; set arg4.target arg1; else; set arg4.target null'}
  - {match: '(getsockname|getpeername)', does: 'change arg1.target arg2.target'}
  - {match: 'getsockopt', does: 'change arg3.range arg4.target'}
  - {match: 'inet_(ntop|pton)', does: 'change arg2.range'}
  - {match: '(readdir|rewinddir)', does: 'emit arg0.target'}
  # The descriptor is gone even if close reports an error.
  - {match: 'close', does: 'release arg0; maybe; set result 0; else; set result -1'}
  - {match: '([fl]?stat(64)?|f?statv?fs(64)?|inet_aton)', does: 'change arg1.target'}
  - {match: 'fstatat(64)?', does: 'change arg2.target'}
  - {match: '(read|pread|recv)', does: 'maybe; set result -1; else; count result; change arg1.range; if-own arg0; else; change world'}
  - {match: 'recvfrom', does: 'change arg1.range arg4.target arg5.target; if-own arg0; else; change world'}
  - {match: 'p?readv', does: 'change arg1.range.range; if-own arg0; else; change world'}
  - {match: 'recvmsg', does: 'change arg1.target.range.range arg1.target.range arg1.target; if-own arg0; else; change world'}
  - {match: '(lseek(64)?|setsockopt|listen|flock|inotify_(add|rm)_watch)', does: 'if-own arg0; else; change world'}
  # On Linux, 0 is F_DUPFD and 1030 F_DUPFD_CLOEXEC. 1 and 3 get flags; 5 and 36 get a lock, and 16 the owner.
  - {match: 'fcntl(64)?', does: 'if-equal arg1 0; maybe; acquire result "the-descriptor-from-fcntl"; else; set result -1; end; else; if-equal arg1 1030; maybe; acquire result "the-descriptor-from-fcntl"; else; set result -1; end; else; if-equal arg1 5; change arg2.target; else; if-equal arg1 36; change arg2.target; else; if-equal arg1 16; change arg2.target; else; if-equal arg1 1; else; if-equal arg1 3; else; if-own arg0; else; change world'}
  # A local address creates a file. Those of 16 and 28 bytes are taken for sockaddr_in and sockaddr_in6.
  - {match: 'bind', does: 'maybe; set result -1; else; set result 0; if-own arg0; else; change world; end; if-equal arg2 16; else; if-equal arg2 28; else; change world'}
  - {match: '(write|writev|pwrite|send|sendto|sendmsg)', does: 'maybe; set result -1; else; count result; if-equal arg0 1; else; if-equal arg0 2; else; change world'}
  - {match: 'v?dprintf', does: 'count-into arg2+; if-equal arg0 1; else; if-equal arg0 2; else; change world'}
  - {match: '(connect|shutdown|dup[23]|fsync|fdatasync|posix_fallocate)', does: 'change world'}
  - {match: '(f?truncate|f?chmod|[fl]?chown|f?chdir|mkdir(at)?|rmdir|remove|rename(at)?|(un|sym)?link(at)?|mkfifo|f?utimes|futimens|utimensat)', does: 'maybe; change world; set result 0; else; set result -1'}
  - {match: 'p?poll', does: 'change arg0.range'}
  - {match: 'select', does: 'change arg1+.target'}

  # ---- Threads. A lock counts up, so that one left held shows ----
  # Locking fails on a mutex that checks for errors, or whose owner has died. It counts up even then, so
  # that the two paths agree when they are merged.
  - {match: 'pthread_(mutex_lock|spin_lock|rwlock_(rd|wr)lock)', does: 'synchronise; add arg0.target.tag arg0.target.tag 1; rarely; count n; add result n 1; else; set result 0'}
  - {match: 'pthread_(mutex_trylock|spin_trylock|rwlock_try(rd|wr)lock)', does: 'maybe; synchronise; add arg0.target.tag arg0.target.tag 1; set result 0; else; count n; add result n 1'}
  - {match: 'pthread_(mutex|spin|rwlock)_unlock', does: 'subtract arg0.target.tag arg0.target.tag 1; set result 0'}
  - {match: '(pthread_(mutex|mutexattr|cond|condattr|rwlock|spin|attr)_(init|destroy|set\w+)|pthread_key_create|sem_(init|destroy|post|wait|trywait))', does: 'change arg0.target'}
  - {match: '(pthread_(mutexattr|condattr|attr)_get(?!stack$|affinity)\w+|sem_getvalue)', does: 'change arg1.target'}
  - {match: 'pthread_cond_(timed)?wait', does: 'synchronise'}
  - {match: 'pthread_join', does: 'synchronise; change world arg1.target'}
  - {match: 'pthread_detach', does: 'change world'}
  - {match: 'pthread_(self|equal|cond_signal|cond_broadcast)', does: ''}
  - {match: 'pthread_(setspecific|key_delete)', does: 'keep arg1; change world'}
  - {match: 'pthread_create', does: 'maybe; change arg0.target; launch arg2 arg3; set result 0; else; count n; add result n 1'}
  - {match: 'pthread_once', does: 'synchronise; maybe; invoke arg1; change arg0.target'}
