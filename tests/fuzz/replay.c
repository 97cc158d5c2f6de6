/* Stands in for libFuzzer: gives the harness each file that is named, and beginnings of it. */
#include "harness.h"

#include <stdio.h>

enum { LARGEST_INPUT = 1 << 20, CUTS = 200 };

int main(int count, char **paths)
{
    static uint8_t data[LARGEST_INPUT];

    require(count > 1, "there are inputs");
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");

        fprintf(stderr, "%s\n", paths[i]);
        if (!file)
            return 1;
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        LLVMFuzzerTestOneInput(data, size);
        for (size_t cut = 0; cut < size; cut += size / CUTS + 1)
            LLVMFuzzerTestOneInput(data, cut);
    }
    return 0;
}
