#include "lifetime.h"

#include "base.h"

struct resource {
    struct resource *older;
    void *address;
    uint64_t bytes;
    releaser *release;
    const char *kept_as; /* NULL unless it is to outlive its point */
    uint64_t key;
    bool from_this_point;
};

static struct resource *newest;

static void drop(struct resource **link) {
    struct resource *resource = *link;
    *link = resource->older;
    resource->release(resource->address, resource->bytes);
    free(resource);
}

void *lifetime_own(void *address, uint64_t bytes, releaser *release) {
    struct resource *resource = or_quit(malloc(sizeof *resource));
    *resource = (struct resource){newest, address, bytes, release, .from_this_point = true};
    newest = resource;
    return address;
}

static struct resource **link_to(const char *name) {
    struct resource **link = &newest;
    while (*link && !((*link)->kept_as && !strcmp((*link)->kept_as, name))) {
        link = &(*link)->older;
    }
    return link;
}

void *keep(const char *name, uint64_t key, allocator *allocate, uint64_t bytes, bool *fresh) {
    struct resource **link = link_to(name);
    const bool matches = *link && (*link)->key == key && (*link)->bytes == bytes;
    if (fresh) {
        *fresh = !matches;
    }
    if (matches) {
        return (*link)->address;
    }
    if (*link) {
        drop(link);
    }
    void *address = allocate(bytes); /* which makes it the newest */
    newest->kept_as = name;
    newest->key = key;
    return address;
}

void *keep_at_least(const char *name, uint64_t key, allocator *allocate, uint64_t bytes,
                    bool *fresh) {
    const struct resource *kept = *link_to(name);
    return keep(name, key, allocate, kept && kept->key == key ? larger(kept->bytes, bytes) : bytes,
                fresh);
}

void lifetime_end_point(bool completed) {
    for (struct resource **link = &newest; *link;) {
        if ((*link)->kept_as && (completed || !(*link)->from_this_point)) {
            (*link)->from_this_point = false;
            link = &(*link)->older;
        } else {
            drop(link);
        }
    }
}

void lifetime_end_program(void) {
    while (newest) {
        drop(&newest);
    }
}
