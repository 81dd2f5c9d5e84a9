/* The machine's layout, from hwloc: which CPUs lie next to a GPU, and their caches' sizes. */
#pragma once

#include <hwloc.h>

#include "portable.h"

/* Loaded on first use; ends the program if hwloc cannot describe the machine. */
hwloc_topology_t topology_get(void);

/* The CPUs that the process had when it started: what a scheduler or taskset gave it. */
hwloc_const_cpuset_t topology_granted_cpus(void);

/* Narrows `cpus` to those next to the PCI device. Leaves it whole, and returns false, if hwloc does
 * not know the device or none of them is next to it. */
bool topology_narrow_to_device(hwloc_topology_t topology, const char *pci, hwloc_cpuset_t cpus);

/* Binds the process next to the PCI device ("": stays as it is), and writes the list of CPUs that
 * it really has afterwards. A refusal is a message, not an error. */
void topology_bind_near(const char *pci, char *binding, size_t capacity);

/* To one of the host_threads() CPUs of that binding. Every core comes before any second thread. */
bool topology_bind_thread(uint32_t index);

/* The data cache of level 1, 2 or 3 that the first of those CPUs sees; 0 if it has none. */
uint64_t topology_cache_bytes(uint32_t level);
