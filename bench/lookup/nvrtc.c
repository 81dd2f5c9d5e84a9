/* Compiles for a GPU with NVRTC. The library is loaded only when it is needed, so the program
 * starts where there is just a driver, and builds without NVRTC's header. */
#include "lookup.h"

#include <dlfcn.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base.h"

/* The driver loads code from the major version that the other kernels were built with. A build
 * that has none finds no library. */
#ifdef WITHOUT_CUDA
#define CUDART_VERSION 0
#else
#include <cuda_runtime_api.h>
#endif
#ifndef BUILD_TOOLKIT
#define BUILD_TOOLKIT NULL
#endif
enum { MAJOR_VERSION = CUDART_VERSION / 1000, MOST_ARCHITECTURES = 256 };

static const char *const standard_names[] = {
    "assert.h", "float.h",  "inttypes.h", "limits.h", "math.h",   "stdalign.h", "stdbool.h",
    "stddef.h", "stdint.h", "stdio.h",    "stdlib.h", "string.h", "tgmath.h",   "cuda_runtime.h",
};

static void *library;
/* The option that finds cuda_fp16.h and its kind. */
static char include_option[PATH_MAX + 32] = "-I/usr/local/cuda/include";

/* Every function of NVRTC that is used here returns 0 for success. */
#define CALL(name, parameters, ...) ((int(*) parameters)dlsym(library, name))(__VA_ARGS__)

/* NVRTC looks for its built-ins on the loader's path alone, unless they are loaded already. */
static void load_built_ins(const char *folder) {
    int major = 0, minor = 0;
    char path[PATH_MAX + 64];
    CALL("nvrtcVersion", (int *, int *), &major, &minor);
    snprintf(path, sizeof path, "%s/libnvrtc-builtins.so.%d.%d", folder, major, minor);
    dlopen(path, RTLD_NOW);
}

static void load_from(const char *root, const char *folder) {
    char path[PATH_MAX + 64];
    if (!library && root) {
        snprintf(path, sizeof path, "%s%slibnvrtc.so.%d", root, folder, MAJOR_VERSION);
        library = dlopen(path, RTLD_NOW);
    }
}

static void load(void) {
    /* The loader's path, the user's toolkit, this program's prefix (as in conda), the toolkit that
     * built it, and the usual place. */
    const char *const roots[] = {getenv("CUDA_HOME"), "$ORIGIN/..", BUILD_TOOLKIT,
                                 "/usr/local/cuda"};
    load_from("", "");
    for (size_t at = 0; at < COUNT_OF(roots); at++) {
        load_from(roots[at], "/lib64/");
        load_from(roots[at], "/lib/");
    }
    Dl_info found;
    char path[PATH_MAX];
    if (library && dladdr(dlsym(library, "nvrtcVersion"), &found) &&
        realpath(found.dli_fname, path)) {
        const char *folder = dirname(path);
        load_built_ins(folder);
        snprintf(include_option, sizeof include_option, "-I%s/../include", folder);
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
    char name[64];
    size_t bytes = 0;
    snprintf(name, sizeof name, "nvrtcGet%sSize", what);
    CALL(name, (void *, size_t *), program, &bytes);
    char *output = or_quit(calloc(bytes + 1, 1));
    snprintf(name, sizeof name, "nvrtcGet%s", what);
    CALL(name, (void *, char *), program, output);
    return output;
}

/* An array of the module's own, with values. The math library's has its own prefix, and only serves
 * huge angles. */
static bool has_table(const char *ptx) {
    for (const char *end = ptx; (end = strstr(end + 1, "] = {"));) {
        const char *name = end;
        while (name[-1] != ' ') {
            name--;
        }
        if (strncmp(name, "__cudart", strlen("__cudart")) && name[0] != '$') {
            return true;
        }
    }
    return false;
}

static struct function_facts facts_in(const char *ptx) {
    char *next = strstr(ptx, "// facts ");
    int64_t numbers[3] = {0};
    for (size_t at = 0; next && at < COUNT_OF(numbers); at++) {
        numbers[at] = strtoll(strchr(next + (at ? 0 : strlen("// ")), ' '), &next, 10);
    }
    return (struct function_facts){numbers[0], numbers[1], numbers[2]};
}

static void *new_program(const char *source) {
    const char *headers[COUNT_OF(standard_names)];
    for (size_t at = 0; at < COUNT_OF(headers); at++) {
        headers[at] = standard_header;
    }
    void *program = NULL;
    CALL("nvrtcCreateProgram",
         (void **, const char *, const char *, int, const char *const *, const char *const *),
         &program, source, "the function", COUNT_OF(headers), headers, standard_names);
    return or_quit(program);
}

struct compiled nvrtc_compile(struct recipe recipe, const char *source) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    struct compiled code = {NO_COMPILER};
    char architecture[64], own_headers[PATH_MAX + 8], why[128];
    if (!library) {
        snprintf(why, sizeof why,
                 "needs libnvrtc.so.%d of the CUDA Toolkit; set CUDA_HOME to where that is",
                 MAJOR_VERSION);
        code.log = or_quit(strdup(why));
        return code;
    }
    const uint32_t nearest = nearest_architecture(recipe.capability);
    const bool is_native = nearest == recipe.capability;
    snprintf(architecture, sizeof architecture, "-arch=%s_%u", is_native ? "sm" : "compute",
             nearest);
    snprintf(own_headers, sizeof own_headers, "-I%s",
             recipe.function && recipe.function->folder ? recipe.function->folder : "/dev/null");
    /* C++20 has the designated initialisers of C. */
    const char *const options[] = {architecture,      "-std=c++20",
                                   "-default-device", "-w",
                                   "-device-int128",  own_headers,
                                   include_option,    recipe.fuses ? "-fmad=true" : "-fmad=false"};
    void *program = new_program(source);
    const int error = CALL("nvrtcCompileProgram", (void *, int, const char *const *), program,
                           COUNT_OF(options), options);
    code.result = error ? HAS_ERRORS : COMPILED;
    code.log = output_of(program, "ProgramLog");
    if (!error) {
        code.ptx = output_of(program, "PTX");
        code.image = output_of(program, is_native ? "CUBIN" : "PTX");
        code.facts = facts_in(code.ptx);
        code.hides_table = has_table(code.ptx);
    }
    CALL("nvrtcDestroyProgram", (void **), &program);
    return code;
}
