/* memfathom compare: runs set side by side, point by point. */
#pragma once

int compare_main(int argc, char **argv);
