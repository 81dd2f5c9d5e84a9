/* The order in which threads take the CPUs, on a made-up machine. */
#include "host.h"
#include "topology.h"
#include "unit.h"

static int bound_cpu;

/* These two take the place of hwloc's. A scheduler has kept CPUs 0, 4 and 5 for others. */
int hwloc_get_cpubind(hwloc_topology_t topology UNUSED, hwloc_cpuset_t set, int flags UNUSED) {
    return hwloc_bitmap_list_sscanf(set, "1-3,6-11");
}

int hwloc_set_cpubind(hwloc_topology_t topology UNUSED, hwloc_const_cpuset_t set,
                      int flags UNUSED) {
    bound_cpu = hwloc_bitmap_first(set);
    return 0;
}

TEST(every_core_comes_before_any_second_thread) {
    static const int order[] = {1, 3, 6, 9, 2, 7, 10, 8, 11};
    setenv("HWLOC_SYNTHETIC", "package:2 core:2 pu:3", 1);
    assert_int_equal(host_threads(), COUNT_OF(order));
    for (uint32_t thread = 0; thread < COUNT_OF(order); thread++) {
        assert_true(topology_bind_thread(thread));
        assert_int_equal(bound_cpu, order[thread]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_core_comes_before_any_second_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
