/* The value of a text parameter: a name, or the path of a user's file. */
#pragma once

#include "descriptor.h"

/* The text lasts as long as the program. A file is read once, however many points name it. */
struct value literal_value(const char *text);
