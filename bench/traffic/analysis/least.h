/* The least time for any bytes, from the rows of traffic. */
#pragma once

#include "report/tables/tables.h"

struct traffic {
    double read, write;
    double sms; /* NAN for all */
    bool in_place;
};

/* Of the variant "cold" or "warm". NAN if the rows do not lie around the workload. */
double least_us(const struct run *run, const char *variant, struct traffic work);
/* That of a kernel that does nothing. */
double launch_us(const struct run *run);
