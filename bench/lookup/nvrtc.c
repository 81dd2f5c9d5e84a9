/* Compiles for a GPU with NVRTC. The library is loaded only when it is needed, so the program
 * starts where there is just a driver, and builds without NVRTC's header. */
#include "lookup.h"

#include <dlfcn.h>
#include <libgen.h>
#include <pthread.h>

/* The driver loads code from the major version that the other kernels were built with. A build
 * that has none finds no library. */
#ifdef WITHOUT_CUDA
#define CUDART_VERSION 0
#else
#include <cuda_runtime_api.h>
#endif
enum { MAJOR_VERSION = CUDART_VERSION / 1000, MOST_ARCHITECTURES = 256 };

/* The first is ours, and the rest are one text. */
static const char *const header_names[] = {
    "memfathom-places", "assert.h", "float.h",  "inttypes.h", "limits.h", "math.h",   "stdalign.h",
    "stdbool.h",        "stddef.h", "stdint.h", "stdio.h",    "stdlib.h", "string.h", "tgmath.h",
    "cuda_runtime.h",   "cassert",  "cfloat",   "cinttypes",  "climits",  "cmath",    "cstddef",
    "cstdint",          "cstdio",   "cstdlib",  "cstring",
};
static const char *headers[COUNT_OF(header_names)];

static void *library;
static const char *header_folder; /* where cuda_fp16.h and its kind lie */

/* Every function of NVRTC that is used here returns 0 for success. */
#define CALL(name, parameters, ...) ((int(*) parameters)dlsym(library, name))(__VA_ARGS__)

static void load_from(const char *root, const char *folder) {
    if (!library && root) {
        library = dlopen(pool_printf("%s%slibnvrtc.so.%d", root, folder, MAJOR_VERSION), RTLD_NOW);
    }
}

static void find_headers(const char *root, const char *folder) {
    if (!header_folder && root && !access(pool_printf("%s/%s/cuda_fp16.h", root, folder), R_OK)) {
        header_folder = pool_printf("%s/%s", root, folder);
    }
}

static void load(void) {
    /* The loader's path, the user's toolkit, this program's prefix (as in conda), the toolkit that
     * built it, and the usual place. */
    const char *const roots[] = {getenv("CUDA_HOME"), "$ORIGIN/..", BUILD_TOOLKIT,
                                 "/usr/local/cuda"};
    load_from("", "");
    foreach (root, roots, COUNT_OF(roots)) {
        load_from(*root, "/lib64/");
        load_from(*root, "/lib/");
    }
    Dl_info found;
    char path[PATH_MAX];
    if (library && dladdr(dlsym(library, "nvrtcVersion"), &found) &&
        realpath(found.dli_fname, path)) {
        const char *folder = dirname(path);
        int major = 0, minor = 0;
        /* NVRTC looks for its built-ins on the loader's path alone, unless they are loaded. */
        CALL("nvrtcVersion", (int *, int *), &major, &minor);
        dlopen(pool_printf("%s/libnvrtc-builtins.so.%d.%d", folder, major, minor), RTLD_NOW);
        find_headers(folder, "../include");
        find_headers(folder, "../../include"); /* Debian's is in /usr/lib/x86_64-linux-gnu */
    }
    foreach (root, roots, COUNT_OF(roots)) {
        find_headers(*root, "include");
    }
    headers[0] = places_source;
    /* Early in CUDA 12, cuda/std asks for its own "cstddef" by that name, and gets ours. */
    for (size_t at = 1; at < COUNT_OF(headers); at++) {
        headers[at] =
            strchr(header_names[at], '.')
                ? standard_source
                : pool_printf("#if defined(_LIBCUDACXX_CUDA_API_VERSION) && "
                              "__has_include(<cuda/std/%1$s>)\n#include <cuda/std/%1$s>\n#endif\n",
                              header_names[at]);
    }
}

/* The card's own, or for a card that is newer than NVRTC, the newest that it knows. */
static uint32_t nearest_architecture(uint32_t capability) {
    int known[MOST_ARCHITECTURES] = {0};
    uint32_t nearest = 0;
    CALL("nvrtcGetSupportedArchs", (int *), known);
    for (size_t at = 0; known[at] && (uint32_t)known[at] <= capability; at++) {
        nearest = (uint32_t)known[at];
    }
    return nearest ? nearest : capability;
}

/* `what` is ProgramLog, PTX or CUBIN. */
static char *output_of(void *program, const char *what) {
    size_t bytes = 0;
    CALL(pool_printf("nvrtcGet%sSize", what), (void *, size_t *), program, &bytes);
    char *output = POOL_NEW(char, bytes + 1);
    CALL(pool_printf("nvrtcGet%s", what), (void *, char *), program, output);
    return output;
}

/* An array of the module's own, with values. Those that start with two underscores are ours, or the
 * math library's, which only serves huge angles. */
static bool has_table(const char *ptx) {
    for (const char *end = ptx; (end = strstr(end + 1, "] = {"));) {
        const char *name = (const char *)memrchr(ptx, ' ', (size_t)(end - ptx)) + 1;
        if (strncmp(name, "__", 2) && name[0] != '$') {
            return true;
        }
    }
    return false;
}

/* PTX lists their bytes, so no GPU is needed to read them. */
static struct lookup_facts facts_in(const char *ptx) {
    struct lookup_facts facts = {0};
    char *next = strstr(ptx, "__lookup_told[");
    next = next ? strchr(next, '{') : NULL;
    for (size_t at = 0; next && *next != '}' && at < sizeof facts; at++) {
        ((uint8_t *)&facts)[at] = (uint8_t)strtoul(next + 1, &next, 10);
    }
    return facts;
}

struct compiled nvrtc_compile(struct recipe recipe, const char *source) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!library) {
        const char *const lack =
            pool_printf("needs libnvrtc.so.%d of the CUDA Toolkit; set CUDA_HOME to where that is",
                        MAJOR_VERSION);
        return (struct compiled){NO_COMPILER, lack};
    }
    const uint32_t nearest = nearest_architecture(recipe.capability);
    const bool is_native = nearest == recipe.capability;
    const char *const architecture =
        pool_printf("-arch=%s_%u", is_native ? "sm" : "compute", nearest);
    const char *const own_headers = pool_printf(
        "-I%s", recipe.function && recipe.function->folder ? recipe.function->folder : "/dev/null");
    const char *const cuda_headers =
        pool_printf("-I%s", header_folder ? header_folder : "/dev/null");
    const char *const cccl_headers = joined(cuda_headers, "/", "cccl"); /* cuda/std, in CUDA 13 */
    /* The last two options save time, from CUDA 13 on. NVRTC's cache has to start the driver, and
     * the runtime's declarations, which our own tables do not need, take as long as the rest. */
    const int left_out = MAJOR_VERSION < 13 ? 2 : recipe.function || recipe.variant == TEXTURE;
    /* C++20 has the designated initialisers of C. 940 is a missing return statement. */
    const char *const options[] = {
        architecture,      "-std=c++20",     "-default-device",
        "-diag-error=940", "-device-int128", recipe.fuses ? "-fmad=true" : "-fmad=false",
        own_headers,       cuda_headers,     cccl_headers,
        "-no-cache",       "-minimal"};
    void *program = NULL;
    CALL("nvrtcCreateProgram",
         (void **, const char *, const char *, int, const char *const *, const char *const *),
         &program, source, "the function", COUNT_OF(headers), headers, header_names);
    const int error = CALL("nvrtcCompileProgram", (void *, int, const char *const *),
                           or_quit(program), (int)COUNT_OF(options) - left_out, options);
    struct compiled code = {error ? HAS_ERRORS : COMPILED, output_of(program, "ProgramLog")};
    if (!error) {
        code.ptx = output_of(program, "PTX");
        code.image = is_native ? output_of(program, "CUBIN") : code.ptx;
        code.facts = facts_in(code.ptx);
        code.digest = checksum_add_bytes(0, code.ptx, strlen(code.ptx));
        for (const char *at = code.ptx; (at = strchr(at + 1, ';'));) {
            code.instructions++;
        }
        code.hides_table = has_table(code.ptx);
    }
    CALL("nvrtcDestroyProgram", (void **), &program);
    return code;
}
