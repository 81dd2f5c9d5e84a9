/* --limits: a site's own floors and ceilings, as the columns check,limit. */
#pragma once

#include "check.h"

/* A fault ends the program, with the file and the line. NULL gives no limits. */
struct limits limits_read(const char *path);
