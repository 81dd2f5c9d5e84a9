#include "stand_in.h"

#include <errno.h>
#include <hwloc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

struct stand_in stand_in;

int stand_in_call(const char *name) {
    const struct fault *fault = &stand_in.fault;
    if (!fault->calls || strncmp(name, fault->calls, strlen(fault->calls)) ||
        (fault->cards && !(fault->cards >> stand_in.present_card & 1))) {
        return 0;
    }
    while (fault->error == HANGS) {
        pause();
    }
    const uint32_t earlier = stand_in.matching_calls++;
    if (earlier == fault->spared) {
        stand_in.struck = name;
    }
    return earlier == fault->spared || (fault->lasts && stand_in.struck) ? fault->error : 0;
}

/* What was asked is what counts: a release that fails leaves the harness nothing more to do. */
int stand_in_release(const char *name) {
    const bool struck_before = stand_in.struck;
    const int error = stand_in_call(name);
    stand_in.struck_release = stand_in.struck_release || (error && !struck_before);
    stand_in.held--;
    return error;
}

int hwloc_set_cpubind(hwloc_topology_t topology UNUSED, hwloc_const_cpuset_t set, int flags) {
    if (flags & HWLOC_CPUBIND_PROCESS) {
        hwloc_bitmap_list_snprintf(stand_in.wanted_cpus, sizeof stand_in.wanted_cpus, set);
    }
    errno = stand_in_call(__func__);
    return errno ? -1 : 0;
}

typedef int thread_starter(pthread_t *thread, const pthread_attr_t *how, void *(*work)(void *),
                           void *argument);
thread_starter stand_in_start_thread IN_PLACE_OF(pthread_create);
thread_starter start_thread THE_REAL(pthread_create);

int stand_in_start_thread(pthread_t *thread, const pthread_attr_t *how, void *(*work)(void *),
                          void *argument) {
    const int error = stand_in_call("pthread_create");
    return error ? error : start_thread(thread, how, work, argument);
}

FILE *stand_in_fopen(const char *path, const char *mode) IN_PLACE_OF(fopen);
FILE *open_file(const char *path, const char *mode) THE_REAL(fopen);

/* This machine's own limits must not show through. */
FILE *stand_in_fopen(const char *path, const char *mode) {
    for (const char *const *file = stand_in.files; file && *file; file += 2) {
        if (!strcmp(path, file[0])) {
            return fmemopen((char *)file[1], strlen(file[1]), mode);
        }
    }
    if (!strncmp(path, "/proc/", strlen("/proc/")) || !strncmp(path, "/sys/", strlen("/sys/"))) {
        errno = ENOENT;
        return NULL;
    }
    return open_file(path, mode);
}

int stand_in_close(int file) IN_PLACE_OF(close);
int close_file(int file) THE_REAL(close);

int stand_in_close(int file) {
    const int result = close_file(file), error = stand_in_call("close");
    errno = error ? error : errno;
    return error ? -1 : result;
}
