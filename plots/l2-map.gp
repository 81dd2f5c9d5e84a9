# title: Latency of an atomic, from each SM to each line
# caption: An atomic goes to the L2 slice that owns its line. SMs and lines are sorted into
#   {{l2_map.sm_groups}} partitions, so the axes give positions and not numbers, and a dark block is
#   SMs with the lines of their own partition.
# x: sm => SMs
# y: slice => Lines
# z: latency_cycles => Latency (cycles)
