# title: Latency of a load from another block
# caption: The mean over the cluster's other blocks. In a cluster of 1, the block reads its own
#   shared memory.
# rows: variant=latency => from the cluster
# x: blocks log => Blocks in a cluster
# y: latency_cycles => Latency (cycles)
# rule: variant=l2-latency => from L2
