#include "placement.h"

#include "base.h"

enum { SAMPLED_PAGES = 16 };

bool placement_is_gpu_memory(hwloc_topology_t topology, uint64_t node) {
    hwloc_obj_t found =
        node < UINT32_MAX ? hwloc_get_numanode_obj_by_os_index(topology, (unsigned)node) : NULL;
    return found && found->subtype && !strcmp(found->subtype, "GPUMemory");
}

bool placement_has_node(hwloc_topology_t topology, uint64_t node) {
    return node < UINT32_MAX && !placement_is_gpu_memory(topology, node) &&
           hwloc_bitmap_isset(hwloc_topology_get_allowed_nodeset(topology), (unsigned)node);
}

uint32_t placement_last_node(hwloc_topology_t topology) {
    uint32_t node = (uint32_t)hwloc_bitmap_last(hwloc_topology_get_allowed_nodeset(topology));
    while (node > 0 && !placement_has_node(topology, node)) {
        node--;
    }
    return node;
}

uint32_t placement_near_node(hwloc_topology_t topology, hwloc_const_cpuset_t granted,
                             const char *pci) {
    hwloc_cpuset_t cpus = or_quit(hwloc_bitmap_dup(granted));
    topology_narrow_to_device(topology, pci, cpus);
    hwloc_obj_t node = NULL;
    do {
        node = hwloc_get_next_obj_covering_cpuset_by_type(topology, cpus, HWLOC_OBJ_NUMANODE, node);
    } while (node && !placement_has_node(topology, node->os_index));
    hwloc_bitmap_free(cpus);
    /* A control group can grant the CPUs of one socket and the memory of another. */
    return node ? node->os_index : placement_last_node(topology);
}

bool placement_request(hwloc_topology_t topology, uint32_t node) {
    /* Not strict: a full node then spills to another, which is noted, where it would have had the
     * process killed. */
    return hwloc_set_membind(topology, hwloc_get_numanode_obj_by_os_index(topology, node)->nodeset,
                             HWLOC_MEMBIND_BIND,
                             HWLOC_MEMBIND_THREAD | HWLOC_MEMBIND_BYNODESET) == 0;
}

static enum placed page_place(hwloc_topology_t topology, const char *byte, uint32_t node) {
    hwloc_nodeset_t found = or_quit(hwloc_bitmap_alloc());
    enum placed placed = PLACED_UNKNOWN;
    if (hwloc_get_area_memlocation(topology, byte, 1, found, HWLOC_MEMBIND_BYNODESET) == 0 &&
        hwloc_bitmap_weight(found) == 1) {
        placed = hwloc_bitmap_isset(found, node) ? PLACED_AS_ASKED : PLACED_ELSEWHERE;
    }
    hwloc_bitmap_free(found);
    return placed;
}

enum placed placement_read_back(hwloc_topology_t topology, const void *memory, uint64_t bytes,
                                uint32_t node) {
    /* Containers often forbid the question, but with one node there is no need to ask. */
    hwloc_const_nodeset_t allowed = hwloc_topology_get_allowed_nodeset(topology);
    if (hwloc_bitmap_weight(allowed) == 1) {
        return hwloc_bitmap_isset(allowed, node) ? PLACED_AS_ASKED : PLACED_ELSEWHERE;
    }
    enum placed placed = PLACED_AS_ASKED;
    for (uint64_t page = 0; page < SAMPLED_PAGES && placed == PLACED_AS_ASKED; page++) {
        const uint64_t offset = (bytes - 1) * page / (SAMPLED_PAGES - 1);
        placed = page_place(topology, (const char *)memory + offset, node);
    }
    return placed;
}
