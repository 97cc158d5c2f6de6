// A working directory that is built anew for each run:
//
//     file  other  link -> file  loop -> loop  empty/  folder/inner
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <ftw.h>
#include <sys/stat.h>
#include <unistd.h>

struct Folder {
    static inline char root[4096];

    Folder()
    {
        if (!*root)
            std::strcat(getcwd(root, sizeof root - 8), "/folder");
        // A run that died has left its folder.
        remove_tree();
        if (mkdir(root, 0700) || chdir(root) || mkdir("empty", 0700) || mkdir("folder", 0700) ||
            symlink("file", "link") || symlink("loop", "loop"))
            std::abort();
        for (const char *name : {"file", "other", "folder/inner"}) {
            const timespec long_ago[2] = {{1}, {1}};
            int descriptor = creat(name, 0600);
            if (write(descriptor, "12 words\nmore\n", 14) != 14 || futimens(descriptor, long_ago) || close(descriptor))
                std::abort();
        }
    }

    static void remove_tree()
    {
        nftw(
            root, [](const char *path, const struct stat *, int, FTW *) { return std::remove(path); }, 8,
            FTW_DEPTH | FTW_PHYS);
    }
};

// A write shows in the time of a file, since that starts long ago.
template <> struct Observer<Folder> {
    static inline std::uint64_t sum;

    static int add(const char *path, const struct stat *file, int, FTW *)
    {
        sum += stir(stir(state_of_bytes(path, std::strlen(path)), file->st_mode),
                    S_ISREG(file->st_mode) ? stir(file->st_size, file->st_mtime) : 0);
        return 0;
    }

    static std::uint64_t state(Folder &)
    {
        struct stat working;

        stat(".", &working);
        sum = working.st_ino;
        nftw(Folder::root, add, 8, FTW_PHYS);
        return sum;
    }
};
