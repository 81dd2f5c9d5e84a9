#include "topology.h"

#include "base.h"
#include "host.h"

static hwloc_topology_t machine;
static hwloc_cpuset_t granted;
static hwloc_obj_t *cpu_order; /* the binding's CPUs */
static uint32_t cpu_count;

/* Each pass takes, from every core, the first CPU that is left. */
static void order_cpus(hwloc_const_cpuset_t cpus) {
    hwloc_cpuset_t left = or_quit(hwloc_bitmap_dup(cpus));
    const uint32_t total = (uint32_t)hwloc_bitmap_weight(cpus);
    cpu_order = or_quit(reallocarray(cpu_order, total, sizeof(hwloc_obj_t)));
    for (cpu_count = 0; cpu_count < total;) {
        hwloc_obj_t cpu = NULL, last_core = NULL;
        while ((cpu = hwloc_get_next_obj_inside_cpuset_by_type(machine, left, HWLOC_OBJ_PU, cpu))) {
            if (cpu->parent != last_core) {
                cpu_order[cpu_count++] = cpu;
                hwloc_bitmap_clr(left, cpu->os_index);
            }
            last_core = cpu->parent->type == HWLOC_OBJ_CORE ? cpu->parent : NULL;
        }
    }
    hwloc_bitmap_free(left);
}

/* Where the system will not say, we may run anywhere. */
static void read_binding(hwloc_cpuset_t cpus) {
    hwloc_const_cpuset_t all = hwloc_topology_get_topology_cpuset(machine);
    if (hwloc_get_cpubind(machine, cpus, HWLOC_CPUBIND_THREAD) ||
        hwloc_bitmap_and(cpus, cpus, all) || hwloc_bitmap_iszero(cpus)) {
        hwloc_bitmap_copy(cpus, all);
    }
}

/* PCI devices, but not hwloc's "OS devices": finding those would start CUDA and OpenCL. Linux lists
 * them itself; hwloc's plug-in, where there is one, adds only their names, and leaks. */
static bool load_with_pci(hwloc_topology_t topology) {
    hwloc_topology_set_components(topology, HWLOC_TOPOLOGY_COMPONENTS_FLAG_BLACKLIST, "pci");
    return !hwloc_topology_set_type_filter(topology, HWLOC_OBJ_PCI_DEVICE,
                                           HWLOC_TYPE_FILTER_KEEP_IMPORTANT) &&
           !hwloc_topology_load(topology);
}

hwloc_topology_t topology_get(void) {
    if (machine) {
        return machine;
    }
    if (hwloc_topology_init(&machine) || !load_with_pci(machine)) {
        quit(EXIT_FAILED, "hwloc cannot describe this machine: %s", strerror(errno));
    }
    granted = or_quit(hwloc_bitmap_alloc());
    read_binding(granted);
    order_cpus(granted);
    return machine;
}

hwloc_const_cpuset_t topology_granted_cpus(void) {
    topology_get();
    return granted;
}

bool topology_narrow_to_device(hwloc_topology_t topology, const char *pci, hwloc_cpuset_t cpus) {
    hwloc_obj_t device = hwloc_get_pcidev_by_busidstring(topology, pci);
    hwloc_obj_t holder = device ? hwloc_get_non_io_ancestor_obj(topology, device) : NULL;
    return holder && hwloc_bitmap_intersects(cpus, holder->cpuset) &&
           !hwloc_bitmap_and(cpus, cpus, holder->cpuset);
}

void topology_bind_near(const char *pci, char *binding, size_t capacity) {
    hwloc_cpuset_t cpus = or_quit(hwloc_bitmap_dup(topology_granted_cpus()));
    if (*pci && topology_narrow_to_device(machine, pci, cpus) &&
        hwloc_set_cpubind(machine, cpus, HWLOC_CPUBIND_PROCESS)) {
        message("cannot bind next to the GPU (%s); going on unbound", strerror(errno));
    }
    read_binding(cpus);
    order_cpus(cpus);
    hwloc_bitmap_list_snprintf(binding, capacity, cpus);
    hwloc_bitmap_free(cpus);
}

uint32_t host_threads(void) {
    topology_get();
    return cpu_count;
}

bool topology_bind_thread(uint32_t index) {
    return !hwloc_set_cpubind(machine, cpu_order[index]->cpuset, HWLOC_CPUBIND_THREAD);
}

uint64_t topology_cache_bytes(uint32_t level) {
    topology_get();
    for (hwloc_obj_t at = cpu_order[0]; at; at = at->parent) {
        if (hwloc_obj_type_is_dcache(at->type) && at->attr->cache.depth == level) {
            return at->attr->cache.size;
        }
    }
    return 0;
}
