/* Flags pass an allowlist. So no flag that only GCC knows reaches clang, nor any, present or future, that loads a
 * plugin or writes a file: auditing a repository must run none of its code. The -m options, which describe the
 * processor, are allowed as a family. */
#include "project/flags.h"

#include "base/text.h"
#include "project/implied.h"
#include "project/layout.h"
#include "project/words.h"

/* clang-format off */
static const char *const search_options[] = {
    "-I", "-isystem", "-iquote", "-idirafter", "-cxx-isystem", "-stdlib++-isystem", "-F", "-iframework", NULL,
};

/* Like the search options, these take a value, joined or as the next word. */
static const char *const other_value_options[] = {
    "-D", "-U", "-include", "-imacros", "-isysroot", "-iprefix", "-iwithprefixbefore", "-iwithprefix", "-iwithsysroot",
    "-Xmicrosoft-windows-sys-root", "-Xmicrosoft-visualc-tools-root", "-Xmicrosoft-visualc-tools-version",
    "-Xmicrosoft-windows-sdk-root", "-Xmicrosoft-windows-sdk-version", NULL,
};

/* Long spellings, which take `=VALUE` or the next word, and what each stands for. */
static const struct { const char *name, *usual; } long_options[] = {
    {"--sysroot", "--sysroot="}, {"--std", "-std="}, {"--stdlib", "-stdlib="}, {"--target", "--target="},
    {"--gcc-toolchain", "--gcc-toolchain="}, {"--gcc-install-dir", "--gcc-install-dir="}, {"--include", "-include"},
    {"-target", "--target="}, {"--include-directory", "-I"}, {"--define-macro", "-D"}, {"--undefine-macro", "-U"},
    {"--imacros", "-imacros"},
};

/* These are dropped with the next word, which could be mistaken for a flag. */
static const char *const dropped_with_value[] = {
    "-o", "-x", "-MF", "-MT", "-MQ", "-MJ", "-include-pch", "-Xlinker", "-Xassembler", "-Xanalyzer", "-Xarch_*",
    "-mllvm", "-mmlir", "-meabi", "-mthread-model", "-load", "-plugin", "-add-plugin", "-plugin-arg-*", NULL,
};

static const char *const kept[] = {
    "-std=*", "-stdlib=*", "--sysroot=*", "--target=*", "--gcc-toolchain=*", "--gcc-install-dir=*", "-nostdinc",
    "-nostdinc++", "-nostdlibinc", "-nobuiltininc", "-undef", "-ansi", "-trigraphs", "-pthread", "-O", "-O[0-9sgz]",
    "-Ofast", NULL,
};

/* What may follow `-f` or `-fno-`. */
static const char *const kept_features[] = {
    "access-control", "aligned-allocation", "aligned-new", "blocks", "bracket-depth=*", "builtin", "char8_t",
    "constexpr-depth=*", "constexpr-steps=*", "coroutines", "cxx-exceptions", "declspec", "dollars-in-identifiers",
    "exceptions", "experimental-library", "fast-math", "freestanding", "gnu-keywords", "gnuc-version=*",
    "ms-compatibility", "ms-compatibility-version=*", "ms-extensions", "operator-names", "pack-struct", "pack-struct=*",
    "pic", "PIC", "pie", "PIE", "relaxed-template-template-args", "rtti", "short-enums", "short-wchar", "signed-char",
    "sized-deallocation", "template-depth=*", "template-depth-*", "threadsafe-statics", "unsigned-char", NULL,
};

/* Likewise, but these matter only for their macros, and Clang has some of them for some targets only. */
static const char *const tuning_features[] = {
    "aligned-new=*", "apple-kext", "approx-func", "associative-math", "asynchronous-unwind-tables", "cf-protection",
    "cf-protection=*", "constant-cfstrings", "define-target-os-macros", "dwarf-exceptions", "finite-math-only",
    "fixed-point", "fp-eval-method=*", "fp-model=*", "honor-infinities", "honor-nans", "hosted", "inline",
    "inline-functions", "math-errno", "new-alignment=*", "pascal-strings", "reciprocal-math", "ropi", "rounding-math",
    "rwpi", "sanitize=*", "seh-exceptions", "signed-zeros", "sjlj-exceptions", "stack-protector", "stack-protector-all",
    "stack-protector-strong", "trapping-math", "unsafe-math-optimizations", "unwind-tables", "wasm-exceptions", "wrapv",
    "zvector", NULL,
};

/* What begins with -m and does not describe the processor. */
static const char *const not_machine_options[] = {
    "-mllvm*", "-mmlir*", "-module*", "-main-file-name*", "-migrate*", "-mt-migrate*", "-multi*", "-mlink-*", "*=help",
    "*[!A-Za-z0-9_.,:+=-]*", NULL,
};

/* The options of cl and clang-cl, without their `/` or `-`, as the usual driver spells them. */
static const struct { const char *name, *usual; bool takes_value; } cl_options[] = {
    {"D", "-D", true}, {"U", "-U", true}, {"I", "-I", true}, {"FI", "-include", true}, {"imsvc", "-isystem", true},
    {"external:I", "-isystem", true}, {"std:c++latest", "-std=c++23", false}, {"std:c++23preview", "-std=c++23", false},
    {"std:c++20", "-std=c++20", false}, {"std:c++17", "-std=c++17", false}, {"std:c++14", "-std=c++14", false},
    {"GR-", "-fno-rtti", false}, {"J", "-funsigned-char", false}, {"fp:fast", "-ffast-math", false},
    {"fsanitize=", "-fsanitize=", true},
    {"TP", "-xc++", false}, {"TC", "-xc", false}, {"clang:", "", true},
    {"Xclang", "", true}, {"target", "--target=", true}, {"arch:AVX512", "-march=skylake-avx512", false},
    {"arch:AVX2", "-march=haswell", false}, {"arch:AVX", "-march=sandybridge", false},
    {"Zc:char8_t-", "-fno-char8_t", false}, {"Zc:char8_t", "-fchar8_t", false},
    {"winsysroot", "-Xmicrosoft-windows-sys-root", true}, {"vctoolsdir", "-Xmicrosoft-visualc-tools-root", true},
    {"vctoolsversion", "-Xmicrosoft-visualc-tools-version", true}, {"winsdkdir", "-Xmicrosoft-windows-sdk-root", true},
    {"winsdkversion", "-Xmicrosoft-windows-sdk-version", true},
};
/* clang-format on */

/* Cleaned flags begin with these. -w leaves the warnings that clang makes errors by default, and GCC accepts. */
static const char *const always[] = {"-xc++", "-w", "-Wno-everything", "-ferror-limit=0"};

/* NULL when `word` does not begin with `prefix`. */
static const char *after(const char *word, const char *prefix)
{
    return es_has_prefix(word, prefix) ? word + strlen(prefix) : NULL;
}

static bool is_feature_among(const char *flag, const char *const *features)
{
    const char *name = after(flag, "-fno-") ? after(flag, "-fno-") : after(flag, "-f");

    return name && es_word_is_among(name, features);
}

bool es_flags_is_tuning(const char *flag)
{
    return after(flag, "-m") ? !es_word_is_among(flag, not_machine_options) : is_feature_among(flag, tuning_features);
}

static bool is_kept(const char *flag)
{
    return es_word_is_among(flag, kept) || is_feature_among(flag, kept_features) || es_flags_is_tuning(flag);
}

/* ---- Cleaning ---- */

/* `-Xclang FLAG`, `-Xpreprocessor FLAG` and `-Wp,FLAG,FLAG` are judged by what they carry. */
static es_strings unwrap(es_arena *arena, const es_strings *flags)
{
    es_strings plain = {0};

    ES_EACH(flag, flags) {
        const char *list = after(*flag, "-Wp,");

        if (!list && strcmp(*flag, "-Xclang") != 0 && strcmp(*flag, "-Xpreprocessor") != 0)
            ES_PUSH(arena, &plain, *flag);
        while (list && *list) {
            size_t length = strcspn(list, ",");

            ES_PUSH(arena, &plain, es_arena_strndup(arena, list, length));
            list += length + (list[length] == ',');
        }
    }
    return plain;
}

/* The flag at `*at` in its usual spelling. Moves `*at` to the last word that it used. */
static const char *shorten(es_arena *arena, const es_strings *flags, uint32_t *at)
{
    const char *flag = flags->items[*at];

    for (size_t i = 0; i < ES_COUNT(long_options); i++) {
        const char *rest = after(flag, long_options[i].name);

        if (rest && *rest == '=')
            return es_arena_printf(arena, "%s%s", long_options[i].usual, rest + 1);
        if (rest && !*rest && *at + 1 < flags->count)
            return es_arena_printf(arena, "%s%s", long_options[i].usual, flags->items[++*at]);
    }
    return flag;
}

/* One spelling for each flag, and one flag for each sanitizer. */
static es_strings normalize(es_arena *arena, const es_strings *flags)
{
    es_strings plain = unwrap(arena, flags);
    es_strings out = {0};

    for (uint32_t at = 0; at < plain.count; at++) {
        const char *flag = shorten(arena, &plain, &at);
        const char *option = after(flag, "-fsanitize=") ? "-fsanitize=" : "-fno-sanitize=";
        const char *list = after(flag, option);

        if (!list)
            ES_PUSH(arena, &out, flag);
        while (list && *list) {
            int length = (int)strcspn(list, ",");

            ES_PUSH(arena, &out, es_arena_printf(arena, "%s%.*s", option, length, list));
            list += length + (list[length] == ',');
        }
    }
    return out;
}

static const char *option_starting(const char *flag, const char *const *options)
{
    for (; *options; options++)
        if (after(flag, *options))
            return *options;
    return NULL;
}

/* The driver would swap a forced header for a .gch or .pch beside it; the compiler proper does not. */
void es_flags_force(es_arena *arena, es_strings *flags, const char *header)
{
    ES_PUSH(arena, flags, "-Xclang");
    ES_PUSH(arena, flags, "-include");
    ES_PUSH(arena, flags, "-Xclang");
    ES_PUSH(arena, flags, header);
}

static void keep_with_value(es_arena *arena, es_strings *out, const char *option, const char *value)
{
    if (strcmp(option, "-include") == 0) {
        es_flags_force(arena, out, value);
    } else {
        ES_PUSH(arena, out, option);
        ES_PUSH(arena, out, value);
    }
}

/* The driver reads further flags from TARGET.cfg, and takes a target with a slash for a path. It asks a program, which
 * it also looks for below the sysroot, what the native graphics card is. */
static bool is_harmless(const char *flag, const es_strings *flags)
{
    static const char *const graphics_targets[] = {"*nvptx*", "*amdgcn*", "*r600*", "*spirv*", NULL};

    if (after(flag, "--target="))
        return !strpbrk(flag, "/\\");
    if (!after(flag, "-m") || !strstr(flag, "=native"))
        return true;
    ES_EACH(other, flags) {
        const char *target = after(*other, "--target=");

        if (target && es_word_is_among(target, graphics_targets))
            return false;
    }
    return true;
}

/* `written` are the flags as the compiler takes them, and `usual` the same as Clang's usual driver does. */
static es_strings clean(es_arena *arena, const es_compiler *compiler, const es_strings *written,
                        const es_strings *usual)
{
    es_strings own = normalize(arena, usual);
    es_strings plain = es_implied_flags(arena, compiler, written == usual ? &own : written);
    es_strings overrides = es_implied_overrides(arena, compiler, &own);
    es_version version = compiler->toolchain.version;
    es_strings out = {0};

    ES_EACH(flag, &own)
        ES_PUSH(arena, &plain, *flag);
    ES_EACH(flag, &overrides)
        ES_PUSH(arena, &plain, *flag);
    for (size_t i = 0; i < ES_COUNT(always); i++)
        ES_PUSH(arena, &out, always[i]);
    if (version.major)
        ES_PUSH(arena, &out,
                es_arena_printf(arena, "%s%u.%u.%u", compiler->family == ES_COMPILER_GCC ? ES_FLAG_GCC : ES_FLAG_CLANG,
                                version.major, version.minor, version.patch));
    for (uint32_t at = 0; at < plain.count; at++) {
        const char *flag = plain.items[at];
        const char *option = option_starting(flag, search_options);

        if (!option)
            option = option_starting(flag, other_value_options);
        if (es_word_is_among(flag, dropped_with_value)) {
            at++;
        } else if (option) {
            const char *value = flag + strlen(option);

            if (!*value && at + 1 < plain.count)
                value = plain.items[++at];
            /* No path or macro starts so: this is some longer option, such as -include-pth, or GCC's -I-. */
            if (*value && *value != '-' && *value != '@')
                keep_with_value(arena, &out, option, value);
        } else if (is_kept(flag) && is_harmless(flag, &plain)) {
            ES_PUSH(arena, &out, flag);
        }
    }
    return out;
}

es_strings es_flags_clean(es_arena *arena, const es_strings *flags)
{
    return clean(arena, &(es_compiler){.name = ""}, flags, flags);
}

bool es_flags_takes_value(const char *word)
{
    for (size_t i = 0; i < ES_COUNT(long_options); i++)
        if (strcmp(word, long_options[i].name) == 0)
            return true;
    return es_word_is_among(word, search_options) || es_word_is_among(word, other_value_options) ||
           es_word_is_among(word, dropped_with_value);
}

static es_value_kind kind_of_value(const char *option)
{
    static const char *const headers[] = {"-include", "-imacros", NULL};
    static const char *const folders[] = {"-isysroot", "-Xmicrosoft-*-root", NULL};

    if (es_word_is_among(option, headers))
        return ES_VALUE_HEADER;
    return es_word_is_among(option, search_options) || es_word_is_among(option, folders) ? ES_VALUE_FOLDER
                                                                                         : ES_VALUE_OTHER;
}

es_flag_list es_flags_given(es_arena *arena, const es_strings *cleaned)
{
    static const char *const joined_folders[] = {"--sysroot=", "--gcc-toolchain=", "--gcc-install-dir=", NULL};
    es_strings plain = unwrap(arena, cleaned);
    es_flag_list flags = {0};

    for (uint32_t at = ES_COUNT(always); at < plain.count; at++) {
        const char *word = plain.items[at];
        const char *joined = option_starting(word, joined_folders);
        es_flag flag = {word, "", ES_VALUE_OTHER};

        if (joined)
            flag = (es_flag){joined, word + strlen(joined), ES_VALUE_FOLDER};
        else if (es_flags_takes_value(word) && at + 1 < plain.count)
            flag = (es_flag){word, plain.items[++at], kind_of_value(word)};
        ES_PUSH(arena, &flags, flag);
    }
    return flags;
}

const char *es_flags_value(const es_strings *flags, const char *option)
{
    const char *value = NULL;

    ES_EACH(flag, flags)
        if (after(*flag, option))
            value = after(*flag, option);
    return value;
}

es_strings es_flags_search_folders(es_arena *arena, const es_strings *flags)
{
    es_strings folders = {0};

    for (uint32_t at = 0; at + 1 < flags->count; at++)
        if (es_word_is_among(flags->items[at], search_options))
            ES_PUSH(arena, &folders, flags->items[++at]);
    return folders;
}

es_strings es_flags_forced_headers(es_arena *arena, const es_strings *flags)
{
    es_strings plain = unwrap(arena, flags);
    es_strings headers = {0};

    for (uint32_t at = 0; at + 1 < plain.count; at++)
        if (strcmp(plain.items[at], "-include") == 0 || strcmp(plain.items[at], "-imacros") == 0)
            ES_PUSH(arena, &headers, plain.items[++at]);
    return headers;
}

/* ---- Whole commands ---- */

static es_strings translate_cl(es_arena *arena, const es_strings *flags, const char *file)
{
    es_strings out = {0};

    ES_PUSH(arena, &out, "--target=x86_64-pc-windows-msvc");
    for (uint32_t at = 0; at < flags->count; at++) {
        const char *flag = flags->items[at];
        size_t i = 0;

        if (strcmp(flag, "--") == 0 || strcmp(flag, "/link") == 0 || strcmp(flag, "-link") == 0)
            break;
        /* The source may be /Users/..., which reads like /U. */
        if ((flag[0] != '/' && flag[0] != '-') || strcmp(es_compiler_base_name(flag), es_compiler_base_name(file)) == 0)
            continue;
        while (i < ES_COUNT(cl_options) && !after(flag + 1, cl_options[i].name))
            i++;
        if (i == ES_COUNT(cl_options)) {
            if (after(flag, "--target=") || ((after(flag, "-f") || after(flag, "-m")) && is_kept(flag)))
                ES_PUSH(arena, &out, flag);
            continue;
        }
        const char *value = flag + 1 + strlen(cl_options[i].name);
        if (cl_options[i].takes_value && !*value && at + 1 < flags->count)
            value = flags->items[++at];
        if (cl_options[i].takes_value == (*value != '\0'))
            ES_PUSH(arena, &out, es_arena_printf(arena, "%s%s", cl_options[i].usual, value));
    }
    return out;
}

static bool compiles_cpp(const char *compiler, const es_strings *flags, const char *file)
{
    const char *language = "none";
    const char *dot = strrchr(file, '.');

    for (uint32_t at = 0; at < flags->count; at++) {
        const char *value = after(flags->items[at], "-x");

        if (value)
            language = *value || at + 1 == flags->count ? value : flags->items[++at];
    }
    /* Intel's compilers also use -x to name a processor. */
    if (after(language, "c") || after(language, "objective-") || after(language, "assembler"))
        return strcmp(language, "c++") == 0 || strcmp(language, "c++-module") == 0;
    return es_layout_is_source(file) || (dot && strcmp(dot, ".c") == 0 && strstr(compiler, "++"));
}

bool es_flags_of_command(es_arena *arena, es_compilers *known, const char *directory, const es_strings *words,
                         const char *file, es_strings *out)
{
    uint32_t at;
    es_compiler compiler = *es_compiler_of(known, directory, words, &at);
    es_strings written = {.items = words->items + at, .count = words->count - at};
    const char *mode = es_flags_value(&written, "--driver-mode=");

    if (mode && strcmp(mode, "cl") == 0)
        compiler.family = ES_COMPILER_CLANG_CL;
    bool is_cl = compiler.family == ES_COMPILER_CLANG_CL || compiler.family == ES_COMPILER_MSVC;
    es_strings translated = is_cl ? translate_cl(arena, &written, file) : (es_strings){0};
    const es_strings *usual = is_cl ? &translated : &written;

    if (!compiles_cpp(compiler.name, usual, file))
        return false;
    *out = clean(arena, &compiler, &written, usual);
    return true;
}
