/* Compiles for the host, with $CC or cc, into a shared library, and loads that. */
#include "lookup.h"

#include <dlfcn.h>
#include <elf.h>
#include <sys/wait.h>

/* The shell's status for a program that it cannot find. */
enum { NOT_FOUND = 127 };
static const char no_compiler[] = "needs a C compiler; install one as cc, or name it in CC";

/* Without contraction the function gives the same bits wherever it is inlined. -L keeps the names
 * of the compiler's own tables. */
static const char options[] =
    "-std=gnu11 -fgnu89-inline -O3 -march=native -fno-math-errno -ffp-contract=off "
    "-fno-strict-aliasing -Werror=implicit-function-declaration -Werror=implicit-int "
    "-Werror=return-type -fPIC -fvisibility=hidden -shared -Wa,-L -Wl,-z,defs -pipe";

/* The library takes the place of the source in `file`. A shell, since $CC may be several words. */
static struct compiled run_compiler(const char *file, const char *folder) {
    const char *const command = pool_printf(
        "LC_ALL=C exec ${CC:-cc} %1$s -iquote %2$s -idirafter %2$s -x c - -lm -o %3$s <%3$s 2>&1",
        options, as_shell_word(folder), as_shell_word(file));
    FILE *const messages = or_quit(popen(command, "re")); /* NOLINT(cert-env33-c): all is quoted */
    const char *const log = file_read(pool_printf("/dev/fd/%d", fileno(messages)), NULL);
    const int status = pclose(messages);
    if (WEXITSTATUS(status) == NOT_FOUND) {
        return (struct compiled){NO_COMPILER, no_compiler};
    }
    return (struct compiled){status ? HAS_ERRORS : COMPILED, log};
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

static void load(const char *library, uint32_t variant, struct compiled *code) {
    void *loaded = dlopen(library, RTLD_NOW);
    if (!loaded) {
        quit(EXIT_FAILED, "cannot load the compiled function; try another TMPDIR: %s", dlerror());
    }
    const struct lookup_facts *facts = dlsym(loaded, "__lookup_told");
    code->facts = facts ? *facts : code->facts;
    code->work = dlsym(loaded, variant == FILLING ? "__lookup_fill" : "__lookup_warps");
    size_t bytes = 0;
    const char *const image = file_read(library, &bytes);
    code->hides_table = has_table(image);
    code->digest = checksum_add_bytes(0, image, bytes);
}

struct compiled cc_compile(struct recipe recipe, const char *source) {
    const char *const temporary = getenv("TMPDIR");
    char *const path =
        pool_printf("%s/memfathom-XXXXXX", temporary && *temporary ? temporary : "/tmp");
    const int file = mkostemp(path, O_CLOEXEC);
    if (file < 0 || !write_whole(file, source, strlen(source)) || close(file)) {
        quit(EXIT_FAILED, "cannot make %s: %s; set TMPDIR", path, strerror(errno));
    }
    const char *folder = recipe.function && recipe.function->folder ? recipe.function->folder : ".";
    struct compiled code = run_compiler(path, folder);
    if (code.result == COMPILED) {
        load(path, recipe.variant, &code);
    }
    unlink(path);
    return code;
}
