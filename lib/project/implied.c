/* Clang is given each flag that it shares with the compiler, and then defines the macros itself. The table has the
 * rest: flags that Clang lacks or that define something else there, and those of OpenMP and OpenACC, with which
 * libclang would hide the statements under a pragma. */
#include "project/implied.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/text.h"
#include "project/words.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/utsname.h>

/* A row applies when all of its conditions hold. */
enum {
    GCC = 1 << 0,
    GCC_12 = 1 << 1,
    CLANG = 1 << 2, /* or an unknown compiler */
    CL = 1 << 3,    /* cl or clang-cl */
    MSVC = 1 << 4,
    X86 = 1 << 5,
    RAISED = 1 << 6, /* C++17 that is parsed as C++20 */
};

#define INEXACT "__GCC_IEC_559=0 __GCC_IEC_559_COMPLEX=0"
#define EXACT "__GCC_IEC_559=2 __GCC_IEC_559_COMPLEX=2"
#define UNSAFE_MATH "__ASSOCIATIVE_MATH__ __RECIPROCAL_MATH__ __NO_SIGNED_ZEROS__ __NO_TRAPPING_MATH__"
#define SAFE_MATH "!__ASSOCIATIVE_MATH__ !__RECIPROCAL_MATH__ !__NO_SIGNED_ZEROS__ !__NO_TRAPPING_MATH__"
#define NO_PROTECTOR "!__SSP__ !__SSP_ALL__ !__SSP_STRONG__ !__SSP_EXPLICIT__"

/* `flags` has patterns; the empty one stands for the start of every command. In `macros`, `!` undefines, and `*` is the
 * flag's value. Flags take effect in their order, but for one whose negation follows. */
/* clang-format off */
static const struct { unsigned conditions; const char *flags, *macros; } effects[] = {
    {GCC, "", EXACT},
    {GCC, "-fopenmp", "_OPENMP=201511 _REENTRANT"},
    {CLANG, "-fopenmp -fopenmp=libomp -fopenmp=libiomp5 -fiopenmp -qopenmp /openmp", "_OPENMP=202011"},
    {MSVC, "/openmp /openmp:*", "_OPENMP=200203"},
    {CL, "/openmp-", "!_OPENMP"},
    {GCC, "-fopenacc", "_OPENACC=201711 _REENTRANT"},
    {CLANG, "-fopenacc", "_OPENACC"},

    {GCC, "-fsanitize=address -fsanitize=kernel-address", "__SANITIZE_ADDRESS__"},
    {MSVC, "-fsanitize=address", "__SANITIZE_ADDRESS__"},
    {GCC, "-fsanitize=hwaddress -fsanitize=kernel-hwaddress", "__SANITIZE_HWADDRESS__"},
    {GCC, "-fsanitize=thread", "__SANITIZE_THREAD__"},
    {GCC, "-fno-sanitize=address -fno-sanitize=kernel-address -fno-sanitize=all", "!__SANITIZE_ADDRESS__"},
    {GCC, "-fno-sanitize=*hwaddress -fno-sanitize=all", "!__SANITIZE_HWADDRESS__"},
    {GCC, "-fno-sanitize=thread -fno-sanitize=all", "!__SANITIZE_THREAD__"},

    {GCC, "-fstack-protector* -fno-stack-protector", NO_PROTECTOR},
    {GCC, "-fstack-protector", "__SSP__"},
    {GCC, "-fstack-protector-all", "__SSP_ALL__=2"},
    {GCC, "-fstack-protector-strong", "__SSP_STRONG__=3"},
    {GCC, "-fstack-protector-explicit", "__SSP_EXPLICIT__=4"},

    {GCC, "-ffast-math -Ofast -funsafe-math-optimizations -ffinite-math-only -freciprocal-math -fno-signed-zeros "
          "-fsingle-precision-constant", INEXACT},
    {GCC, "-fno-fast-math", EXACT},
    {GCC, "-fcx-limited-range -fcx-fortran-rules", "__GCC_IEC_559_COMPLEX=0"},
    {GCC_12, "-ffast-math -Ofast -funsafe-math-optimizations", UNSAFE_MATH},
    {GCC_12, "-fno-fast-math -fno-unsafe-math-optimizations", SAFE_MATH},
    {GCC_12, "-freciprocal-math", "__RECIPROCAL_MATH__"},
    {GCC_12, "-fno-reciprocal-math", "!__RECIPROCAL_MATH__"},
    {GCC_12, "-fno-signed-zeros", "__NO_SIGNED_ZEROS__"},
    {GCC_12, "-fsigned-zeros", "!__NO_SIGNED_ZEROS__ !__ASSOCIATIVE_MATH__"},
    {GCC_12, "-fno-trapping-math", "__NO_TRAPPING_MATH__"},
    {GCC_12, "-ftrapping-math", "!__NO_TRAPPING_MATH__ !__ASSOCIATIVE_MATH__"},
    {GCC_12, "-fno-associative-math", "!__ASSOCIATIVE_MATH__"},
    {GCC_12, "-frounding-math", "__ROUNDING_MATH__"},
    {GCC, "-fsignaling-nans", "__SUPPORT_SNAN__"},

    {RAISED, "", "__cplusplus=201703L "
                 "__cpp_constexpr=201603L __cpp_generic_lambdas=201304L __cpp_init_captures=201304L "
                 "!__cpp_aggregate_paren_init !__cpp_concepts !__cpp_conditional_explicit !__cpp_consteval "
                 "!__cpp_constexpr_dynamic_alloc !__cpp_constinit !__cpp_designated_initializers !__cpp_impl_coroutine "
                 "!__cpp_impl_three_way_comparison !__cpp_using_enum"},
    {RAISED, "-fconcepts -fconcepts-ts", "__cpp_concepts=201507L"},
    {RAISED, "-fcoroutines", "__cpp_impl_coroutine=201902L"},
    {GCC, "-fmodules-ts -fmodules", "__cpp_modules=201810L"},
    {GCC, "-fimplicit-constexpr", "__cpp_implicit_constexpr=20211111L"},
    {GCC, "-fgnu-tm", "__cpp_transactional_memory=201500L _REENTRANT transaction_safe= transaction_safe_dynamic="},
    {GCC, "-fno-weak", "__GXX_WEAK__=0"},
    {GCC, "-fno-dwarf2-cfi-asm", "!__GCC_HAVE_DWARF2_CFI_ASM"},
    {GCC, "-fabi-version=1[0-9]", "__GXX_ABI_VERSION=10*"},
    {GCC, "-fabi-version=[2-9]", "__GXX_ABI_VERSION=100*"},
    {CLANG, "-fprofile-generate* -fprofile-instr-generate* -fcs-profile-generate*", "__LLVM_INSTR_PROFILE_GENERATE"},
    {0, "-Wno-deprecated", "!__DEPRECATED"},

    {GCC | X86, "-march=[!nx]*", "__* __*__"},
    {GCC | X86, "-mtune=[!ngi]* -mtune=icelake*", "__tune_*__"},
    {GCC | X86, "-mabm", "__ABM__ __LZCNT__ __POPCNT__"},
    {GCC | X86, "-m3dnow -m3dnowa", "__3dNOW__"},
    {GCC | X86, "-m3dnowa", "__3dNOW_A__"},
    {GCC | X86, "-mavx512er", "__AVX512ER__"},
    {GCC | X86, "-mavx512pf", "__AVX512PF__"},
    {GCC | X86, "-mavx5124fmaps", "__AVX5124FMAPS__"},
    {GCC | X86, "-mavx5124vnniw", "__AVX5124VNNIW__"},
    {GCC | X86, "-mprefetchwt1", "__PREFETCHWT1__"},
    {GCC | X86, "-mfma -mfma4 -mavx512f", "__FP_FAST_FMA __FP_FAST_FMAF"},
    {GCC | X86, "-mfpmath=387", "!__SSE_MATH__ !__SSE2_MATH__"},
    {GCC | X86, "-msoft-float -mno-80387 -mgeneral-regs-only", "_SOFT_FLOAT"},
    {GCC | X86, "-mlong-double-64", "__LONG_DOUBLE_64__"},
    {GCC | X86, "-mlong-double-128", "__LONG_DOUBLE_128__"},
    {GCC, "-mandroid", "__ANDROID__"},
    {GCC, "-mandroid -mbionic -mmusl -muclibc", "!__gnu_linux__"},
    {GCC, "-municode", "UNICODE"},
    {GCC, "-mthreads", "_MT"},

    {CL, "", "_MT !_CPPUNWIND"},
    {CL, "/EH*[as] /EH*[as][!-]* /GX", "_CPPUNWIND"},
    {CL, "/EH*[as]-* /GX-", "!_CPPUNWIND"},
    {CL, "/M[DT] /M[DT]d", "!_DLL !_DEBUG"},
    {CL, "/MD /MDd", "_DLL"},
    {CL, "/M[DT]d /LDd", "_DEBUG"},
    {CL, "/Zl", "_VC_NODEFAULTLIB"},
    {CL, "/kernel", "_KERNEL_MODE"},
    {MSVC, "/RTC*", "__MSVC_RUNTIME_CHECKS"},
    {MSVC, "/guard:cf", "_CONTROL_FLOW_GUARD"},
    {MSVC, "/Zc:preprocessor", "_MSVC_TRADITIONAL=0"},
};
/* clang-format on */

static const char *last_among(const es_strings *flags, const char *const *patterns)
{
    const char *found = NULL;

    ES_EACH(flag, flags)
        if (es_word_is_among(*flag, patterns))
            found = *flag;
    return found;
}

static void add_pair(es_arena *arena, es_strings *out, const char *option, const char *value)
{
    ES_PUSH(arena, out, option);
    ES_PUSH(arena, out, value);
}

/* ---- The target and its headers ---- */

/* Clang knows how GCC is laid out for Linux. For another system it may search this machine's headers. */
static void add_headers(es_arena *arena, const es_compiler *compiler, const es_strings *flags, es_strings *out)
{
    const es_toolchain *toolchain = &compiler->toolchain;
    bool is_linux = !compiler->target || strstr(compiler->target, "linux");
    bool has_sysroot = last_among(flags, (const char *[]){"--sysroot=*", "-isysroot*", NULL});

    if (last_among(flags, (const char *[]){"-nostdinc", "--gcc-toolchain=*", "--gcc-install-dir=*", NULL}))
        return;
    if (toolchain->sysroot && !has_sysroot)
        ES_PUSH(arena, out, es_arena_printf(arena, "--sysroot=%s", toolchain->sysroot));
    else if (!is_linux && !has_sysroot)
        ES_PUSH(arena, out, "-nostdlibinc");
    /* Clang knows an installation by that file. */
    if (is_linux && toolchain->installation && !has_sysroot &&
        es_file_exists(es_path_join(arena, toolchain->installation, "crtbegin.o")))
        ES_PUSH(arena, out, es_arena_printf(arena, "--gcc-install-dir=%s", toolchain->installation));
    if (!last_among(flags, (const char *[]){"-nostdinc++", "-stdlib++-isystem*", NULL}))
        ES_EACH(folder, &toolchain->cpp_headers)
            add_pair(arena, out, "-stdlib++-isystem", *folder);
    if (!is_linux && toolchain->c_headers)
        add_pair(arena, out, "-idirafter", toolchain->c_headers);
    /* For the headers that Clang has no version of, such as omp.h and quadmath.h. */
    if (toolchain->installation)
        add_pair(arena, out, "-idirafter", es_path_join(arena, toolchain->installation, "include"));
}

/* NULL when it is C++17, as for libclang. */
static const char *default_standard(const es_compiler *compiler)
{
    unsigned major = compiler->toolchain.version.major;

    if (compiler->family == ES_COMPILER_CLANG && major >= 6 && major < 16)
        return "-std=gnu++14";
    if (compiler->family != ES_COMPILER_GCC || (major >= 11 && major < 16))
        return NULL;
    if (major >= 16)
        return "-std=gnu++20";
    return major >= 6 ? "-std=gnu++14" : "-std=gnu++98";
}

/* GCC offers concepts and coroutines in C++17, and Clang only in C++20. */
static const char *raised_standard(const es_compiler *compiler, const es_strings *flags)
{
    const char *standard = last_among(flags, (const char *[]){"-std=*", "-ansi", NULL});

    if (compiler->family != ES_COMPILER_GCC ||
        !last_among(flags, (const char *[]){"-fconcepts", "-fconcepts-ts", "-fcoroutines", NULL}))
        return NULL;
    if (!standard)
        return default_standard(compiler) ? NULL : "-std=gnu++20";
    if (!strstr(standard, "++17") && !strstr(standard, "++1z"))
        return NULL;
    return strstr(standard, "gnu") ? "-std=gnu++20" : "-std=c++20";
}

/* ---- Macros ---- */

static unsigned conditions_of(const es_compiler *compiler, const es_strings *flags)
{
    static const unsigned by_family[] = {[ES_COMPILER_OTHER] = CLANG,
                                         [ES_COMPILER_GCC] = GCC,
                                         [ES_COMPILER_CLANG] = CLANG,
                                         [ES_COMPILER_MSVC] = CL | MSVC,
                                         [ES_COMPILER_CLANG_CL] = CL | CLANG};
    struct utsname host = {0};
    unsigned conditions = by_family[compiler->family];

    uname(&host);
    if ((conditions & GCC) && compiler->toolchain.version.major >= 12)
        conditions |= GCC_12;
    if (es_word_is_among(compiler->target ? compiler->target : host.machine,
                         (const char *[]){"x86_64*", "amd64*", "i[3-6]86*", NULL}))
        conditions |= X86;
    if (raised_standard(compiler, flags))
        conditions |= RAISED;
    return conditions;
}

/* cl takes `-` for `/`. */
static bool matches(const char *patterns, const char *flag, bool is_cl)
{
    char pattern[64];

    if (!*patterns || !*flag)
        return *patterns == *flag;
    while (*patterns) {
        size_t length = strcspn(patterns, " ");

        if (patterns[1] == flag[1] && (*patterns == *flag || (is_cl && strchr("-/", *flag)))) {
            snprintf(pattern, sizeof pattern, "%.*s", (int)length - 1, patterns + 1);
            if (fnmatch(pattern, flag + 1, 0) == 0)
                return true;
        }
        patterns += length + (patterns[length] == ' ');
    }
    return false;
}

static void add_macros(es_arena *arena, const char *macros, const char *flag, es_strings *out)
{
    const char *value = strchr(flag, '=') ? strchr(flag, '=') + 1 : "";

    while (*macros) {
        es_buffer word = {0};

        es_buffer_puts(&word, *macros == '!' ? "-U" : "-D");
        for (macros += *macros == '!'; *macros && *macros != ' '; macros++) {
            if (*macros != '*')
                es_buffer_putc(&word, *macros);
            for (const char *at = value; *macros == '*' && *at; at++)
                es_buffer_append(&word, isalnum((unsigned char)*at) ? at : "_", 1);
        }
        macros += *macros == ' ';
        ES_PUSH(arena, out, es_buffer_finish(&word, arena));
    }
}

static void add_effects(es_arena *arena, unsigned conditions, const char *flag, es_strings *out)
{
    for (size_t i = 0; i < ES_COUNT(effects); i++)
        if (!(effects[i].conditions & ~conditions) && matches(effects[i].flags, flag, conditions & CL))
            add_macros(arena, effects[i].macros, flag, out);
}

/* `-fNAME` or `-mNAME` is, by a later `-fno-NAME` or `-mno-NAME`. */
static bool is_negated(const es_strings *flags, uint32_t at)
{
    const char *flag = flags->items[at];

    if (!es_has_prefix(flag, "-f") && !es_has_prefix(flag, "-m"))
        return false;
    while (++at < flags->count) {
        const char *later = flags->items[at];

        if (strncmp(later, flag, 2) == 0 && es_has_prefix(later + 2, "no-") && strcmp(later + 5, flag + 2) == 0)
            return true;
    }
    return false;
}

es_strings es_implied_flags(es_arena *arena, const es_compiler *compiler, const es_strings *flags)
{
    const char *standard = last_among(flags, (const char *[]){"-std=*", "-ansi", NULL});
    es_strings out = {0};

    if (compiler->target)
        ES_PUSH(arena, &out, es_arena_printf(arena, "--target=%s", compiler->target));
    if (!last_among(flags, (const char *[]){"--target=*", NULL}))
        add_headers(arena, compiler, flags, &out);
    if (!standard && (standard = default_standard(compiler)))
        ES_PUSH(arena, &out, standard);
    unsigned conditions = conditions_of(compiler, flags);
    add_effects(arena, conditions, "", &out);
    for (uint32_t at = 0; at < flags->count; at++)
        if (*flags->items[at] && !is_negated(flags, at))
            add_effects(arena, conditions, flags->items[at], &out);
    return out;
}

es_strings es_implied_overrides(es_arena *arena, const es_compiler *compiler, const es_strings *flags)
{
    const char *standard = raised_standard(compiler, flags);
    unsigned conditions = conditions_of(compiler, flags);
    es_strings out = {0};

    if (standard) {
        ES_PUSH(arena, &out, standard);
        if (!last_among(flags, (const char *[]){"-fchar8_t", NULL}))
            ES_PUSH(arena, &out, "-fno-char8_t");
    }
    /* Without the x87, Clang refuses every `long double`, and GCC only those that it makes code for. */
    if ((conditions & GCC) && (conditions & X86) &&
        last_among(flags, (const char *[]){"-mno-80387", "-mgeneral-regs-only", NULL}))
        ES_PUSH(arena, &out, "-m80387");
    return out;
}
