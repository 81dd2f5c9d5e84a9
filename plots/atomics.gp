# title: Atomic adds at full occupancy, against the number of counters
# caption: Higher is better. Each add goes to a random counter, so contention falls from left to right. The shared lines end where the counters no longer fit in a block's shared memory.
# rows: => {{type}}, {{variant}}
# x: targets log => Counters
# y: gops_per_s log => G adds/s
if (x_max > 1e6) {
    set xtics ("1" 1, "16" 16, "256" 256, "4K" 2**12, "64K" 2**16, "1M" 2**20, "16M" 2**24, "256M" 2**28)
}
eval lines
