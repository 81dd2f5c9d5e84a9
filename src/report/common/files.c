#include "common.h"

#include <dirent.h>
#include <libgen.h>

char *file_read(const char *path, size_t *length) {
    FILE *const in = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    REFUSE_IF(!in, "cannot read %s: %s", path, strerror(errno));
    struct builder content;
    builder_open(&content);
    char chunk[BUFSIZ];
    size_t total = 0;
    while (total <= LARGEST_FILE_BYTES && !feof(in) && !ferror(in)) {
        total += fwrite(chunk, 1, fread(chunk, 1, sizeof chunk, in), content.stream);
    }
    const int cause = ferror(in) ? errno : 0;
    if (in != stdin) {
        fclose(in);
    }
    char *const text = builder_close(&content);
    REFUSE_IF(cause, "cannot read %s: %s", path, strerror(cause));
    REFUSE_IF(total > LARGEST_FILE_BYTES, "%s is larger than the limit of %s", path,
              as_size(LARGEST_FILE_BYTES));
    if (length) {
        *length = total;
    }
    return text;
}

const char *file_or_empty(const char *path) {
    const char *error = NULL, *const text = TRIED(file_read(path, NULL), &error);
    return text ? text : "";
}

void file_write(const char *path, const char *text) { file_write_bytes(path, text, strlen(text)); }

void file_write_bytes(const char *path, const char *bytes, size_t length) {
    file_write_through(path, pool_printf("%s.%ld.part", path, (long)getpid()), bytes, length);
}

void file_write_through(const char *path, const char *draft, const char *bytes, size_t length) {
    FILE *const out = fopen(draft, "wb");
    const bool written = out && fwrite(bytes, 1, length, out) == length;
    if (!out || fclose(out) != 0 || !written || rename(draft, path) != 0) {
        const int cause = errno;
        unlink(draft);
        quit(EXIT_FAILED, "cannot write %s: %s", path, strerror(cause));
    }
}

bool file_exists(const char *path) { return access(path, F_OK) == 0; }

bool folder_has(const char *folder, const char *name) {
    return file_exists(pool_printf("%s/%s", folder, name));
}

void folder_create(const char *path) {
    for (const char *end = path; *end;) {
        end = strchrnul(end + 1, '/');
        const char *const folder = pool_copy(path, (size_t)(end - path));
        if (!file_exists(folder) && mkdir(folder, ACCESSPERMS) != 0 && errno != EEXIST) {
            quit(EXIT_FAILED, "cannot make the folder %s: %s", folder, strerror(errno));
        }
    }
}

struct names folder_list(const char *folder, const char *suffix) {
    struct names found = {0};
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, NULL, alphasort);
    for (int at = 0; at < count; at++) {
        const char *const name = entries[at]->d_name;
        /* Spreadsheets and archivers leave ~$x.csv and ._x.csv beside the real file. */
        if (!fnmatch(pool_printf("[!.~]*%s", suffix), name, 0)) {
            *POOL_APPEND(found.names, found.count) = pool_copy(name, strlen(name) - strlen(suffix));
        }
        free(entries[at]);
    }
    free(entries);
    return found;
}

const char *as_path(const char *path) {
    size_t length = strlen(path);
    while (length > 1 && path[length - 1] == '/') {
        length--;
    }
    return pool_printf("%s%.*s", *path == '-' ? "./" : "", (int)length, path);
}

const char *as_shell_word(const char *text) {
    const bool is_plain = fnmatch("*[!A-Za-z0-9_./:,+-]*", text, 0);
    return is_plain ? text : pool_printf("'%s'", replaced(text, "'", "'\\''"));
}

const char *shared_path(const char *relative) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        quit(EXIT_FAILED, "cannot find this program's folder: %s", strerror(errno));
    }
    return pool_printf("%s/share/memfathom/%s", dirname(dirname(program)), relative);
}

bool is_strict(void) { return getenv("MEMFATHOM_STRICT"); }
