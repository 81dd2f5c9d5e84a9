#include "literal.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base.h"
#include "random.h"

struct literal {
    struct literal *older;
    uint64_t digest;
    char text[];
};

/* 0 unless it is a plain file that can be read: reading a pipe would use it up. */
static uint64_t file_digest(const char *path) {
    struct stat facts;
    FILE *const file = !stat(path, &facts) && S_ISREG(facts.st_mode) ? fopen(path, "rb") : NULL;
    if (!file) {
        return 0;
    }
    uint64_t digest = checksum_add(0, (uint64_t)facts.st_size);
    for (uint64_t word = 0; fread(&word, 1, sizeof word, file); word = 0) {
        digest = checksum_add(digest, word);
    }
    fclose(file);
    return digest;
}

struct value literal_value(const char *text) {
    static struct literal *newest;
    struct literal *literal = newest;
    while (literal && strcmp(literal->text, text)) {
        literal = literal->older;
    }
    if (!literal) {
        literal = or_quit(malloc(sizeof *literal + strlen(text) + 1));
        *literal = (struct literal){newest, file_digest(text)};
        memcpy(literal->text, text, strlen(text) + 1);
        newest = literal;
    }
    return (struct value){.present = true, .number = literal->digest, .text = literal->text};
}
