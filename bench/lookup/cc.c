/* Compiles for the host, with $CC or cc, into a shared library, and loads that. */
#include "lookup.h"

#include <dlfcn.h>
#include <elf.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>

/* The shell's status for a program that it cannot find. */
enum { NOT_FOUND = 127 };

/* A shell, since $CC may be several words. $0 is the library, and $1 the folder of the user's file.
 * Without contraction the function gives the same bits wherever it is inlined. -L keeps the names
 * of the compiler's own tables. */
static const char command[] =
    "LC_ALL=C exec ${CC:-cc} -std=gnu11 -fgnu89-inline -O3 -march=native -fno-math-errno "
    "-ffp-contract=off -fno-strict-aliasing -Werror=implicit-function-declaration "
    "-Werror=implicit-int -Werror=return-type -fPIC -fvisibility=hidden -shared -Wa,-L -Wl,-z,defs "
    "-pipe "
    "-iquote \"$1\" -idirafter \"$1\" -x c - -lm -o \"$0\"";

static char *contents_of(int file) {
    const off_t end = lseek(file, 0, SEEK_END);
    char *text = or_quit(calloc((size_t)(end > 0 ? end : 0) + 1, 1));
    if (end > 0 && pread(file, text, (size_t)end, 0) != end) {
        *text = '\0';
    }
    return text;
}

static struct compiled run_compiler(const char *source, char *library, char *folder) {
    const int input = memfd_create("source", MFD_CLOEXEC), log = memfd_create("log", MFD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
    char *const arguments[] = {"sh", "-c", (char *)command, library, folder, NULL};
    pid_t child = 0;
    int status = 0;
    const bool ran = pwrite(input, source, strlen(source), 0) > 0 &&
                     !posix_spawn(&child, "/bin/sh", &actions, NULL, arguments, environ) &&
                     waitpid(child, &status, 0) == child && WEXITSTATUS(status) != NOT_FOUND;
    posix_spawn_file_actions_destroy(&actions);
    struct compiled code = {NO_COMPILER, "needs a C compiler; install one as cc, or name it in CC"};
    if (ran) {
        code = (struct compiled){status ? HAS_ERRORS : COMPILED, contents_of(log)};
    }
    close(input);
    close(log);
    return code;
}

/* An array of the user's, or one that the compiler has made of a switch. All that is not
 * exported is among the local symbols, which stand first. */
static bool has_table(const char *image) {
    const Elf64_Ehdr *header = (const Elf64_Ehdr *)image;
    const Elf64_Shdr *sections = (const Elf64_Shdr *)(image + header->e_shoff);
    for (const Elf64_Shdr *section = sections; section < sections + header->e_shnum; section++) {
        const Elf64_Sym *symbols = (const Elf64_Sym *)(image + section->sh_offset);
        for (size_t at = 0; section->sh_type == SHT_SYMTAB && at < section->sh_info; at++) {
            const Elf64_Sym symbol = symbols[at];
            if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size > sizeof(uint32_t) &&
                symbol.st_shndx < header->e_shnum &&
                sections[symbol.st_shndx].sh_type == SHT_PROGBITS) {
                return true;
            }
        }
    }
    return false;
}

static void load(const char *library, struct compiled *code) {
    void *loaded = dlopen(library, RTLD_NOW);
    if (!loaded) {
        quit(EXIT_FAILED, "cannot load the compiled function; try another TMPDIR: %s", dlerror());
    }
    const struct lookup_facts *facts = dlsym(loaded, "__lookup_told");
    host_work *const fill = dlsym(loaded, "__lookup_fill");
    code->facts = facts ? *facts : code->facts;
    code->work = fill ? fill : dlsym(loaded, "__lookup_warps");
    const int file = open(library, O_RDONLY | O_CLOEXEC);
    char *image = contents_of(file);
    code->hides_table = *image && has_table(image);
    code->digest = checksum_add_bytes(0, image, *image ? (size_t)lseek(file, 0, SEEK_END) : 0);
    free(image);
    close(file);
}

struct compiled cc_compile(struct recipe recipe, const char *source) {
    const char *temporary = getenv("TMPDIR");
    char library[PATH_MAX];
    snprintf(library, sizeof library, "%s/memfathom-XXXXXX",
             temporary && *temporary ? temporary : "/tmp");
    const int file = mkstemp(library);
    if (file < 0) {
        quit(EXIT_FAILED, "cannot make %s: %s; set TMPDIR", library, strerror(errno));
    }
    close(file);
    const char *folder = recipe.function && recipe.function->folder ? recipe.function->folder : ".";
    struct compiled code = run_compiler(source, library, (char *)folder);
    if (code.result == COMPILED) {
        load(library, &code);
    }
    unlink(library);
    return code;
}
