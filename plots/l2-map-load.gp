# title: Latency of a repeated load, from each SM to each line
# caption: A load takes the nearest copy in L2. The order is that of the atomics' map, and the
#   colours have a scale of their own.
# x: sm => SMs
# y: slice => Lines
# z: latency_cycles => Latency (cycles)
