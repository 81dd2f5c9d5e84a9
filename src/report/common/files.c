#include "common.h"

#include <dirent.h>
#include <libgen.h>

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

const char *shared_path(const char *relative) {
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program)) {
        quit(EXIT_FAILED, "cannot find this program's folder: %s", strerror(errno));
    }
    return pool_printf("%s/share/memfathom/%s", dirname(dirname(program)), relative);
}

bool is_strict(void) { return getenv("MEMFATHOM_STRICT"); }
