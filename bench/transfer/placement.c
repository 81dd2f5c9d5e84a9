#include "placement.h"

#include "base.h"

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

enum placed placement_read_back(hwloc_topology_t topology, const void *memory, uint64_t bytes,
                                uint32_t node) {
    hwloc_nodeset_t found = or_quit(hwloc_bitmap_dup(hwloc_topology_get_allowed_nodeset(topology)));
    /* Containers often forbid the question, but with one node there is no need to ask. */
    if (hwloc_bitmap_weight(found) > 1 &&
        (!hwloc_topology_is_thissystem(topology) ||
         hwloc_get_area_memlocation(topology, memory, bytes, found, HWLOC_MEMBIND_BYNODESET))) {
        hwloc_bitmap_zero(found);
    }
    const int first = hwloc_bitmap_first(found), last = hwloc_bitmap_last(found);
    hwloc_bitmap_free(found);
    const bool is_all_there = first == (int)node && last == (int)node;
    return is_all_there ? PLACED_AS_ASKED : first < 0 ? PLACED_UNKNOWN : PLACED_ELSEWHERE;
}
