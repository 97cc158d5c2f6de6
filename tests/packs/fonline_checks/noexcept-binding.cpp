#include "engine.h"

void quiet(int) noexcept {}
void plain(int) {}
void take(void (*)(int));

struct Array {
    int size() noexcept { return 0; }
    int at() { return 0; }
};

void bind() {
    FO_AS_VERIFY(fo::Register(FO_SCRIPT_FUNC(quiet))); // reported
    FO_AS_VERIFY(fo::Register(FO_SCRIPT_METHOD(Array, size))); // reported
    FO_AS_VERIFY(fo::Register(FO_SCRIPT_FUNC(plain)));
    FO_AS_VERIFY(fo::Register(FO_SCRIPT_METHOD(Array, at)));
    FO_AS_VERIFY(fo::Register(FO_SCRIPT_METHOD_EXT(Array, size, (), int)));
}

void hand_over() { take(quiet); }

FO_SCRIPT_API int Game_Quiet() noexcept { return 0; } // reported
FO_SCRIPT_API int Game_Plain() { return 0; } int neighbour() noexcept { return 0; }
/* FO_SCRIPT_API */ int not_exported() noexcept { return 0; }
