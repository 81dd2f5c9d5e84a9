/* A node's health, for people, for scripts and for Prometheus. */
#pragma once

#include "check.h"

struct judged_device {
    const char *name, *uuid, *hostname;
    struct checks checks;
};

struct node {
    struct judged_device *devices;
    size_t device_count;
    struct checks checks; /* of the node as a whole */
};

enum health node_verdict(const struct node *node);

void print_text(const struct node *node);
void print_json(const struct node *node);
void print_prometheus(const struct node *node);
