/* `memfathom-report meta FILE`, for the driver: prints a meta.csv as the driver writes one, however
 * it was saved. */
#pragma once

int meta_main(int argc, char **argv);
