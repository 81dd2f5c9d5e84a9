/* Which NUMA node holds the host's end of a transfer. Nodes go by the numbers that the system and
 * numactl use. */
#pragma once

#include "topology.h"

/* The node of those among the `granted` CPUs that are next to the PCI device; where hwloc does not
 * know the device, that of the granted CPUs. */
uint32_t placement_near_node(hwloc_topology_t topology, hwloc_const_cpuset_t granted,
                             const char *pci);
/* On Grace Hopper and its like, the system lists a GPU's own memory as a node. */
bool placement_is_gpu_memory(hwloc_topology_t topology, uint64_t node);
/* These two know only the nodes of host memory that this process may use. */
bool placement_has_node(hwloc_topology_t topology, uint64_t node);
uint32_t placement_last_node(hwloc_topology_t topology);

/* Asks that the pages which this thread, and threads that it starts, touch from now on come from
 * `node`. Returns false, with errno set, if the system refuses. */
bool placement_request(hwloc_topology_t topology, uint32_t node);

/* Where the pages really are. */
enum placed { PLACED_AS_ASKED, PLACED_ELSEWHERE, PLACED_UNKNOWN };
enum placed placement_read_back(hwloc_topology_t topology, const void *memory, uint64_t bytes,
                                uint32_t node);
