# benchmark: l2-map
# title: Latency of a repeated load, from each SM to each line
# caption: A load takes the nearest copy in L2. The order is that of the atomics' map, and the
#   colours have a scale of their own.
# order: 60
# x: sm
# y: slice
# z: latency_cycles
set xlabel "SMs"
set ylabel "Lines"
set cblabel "Latency (cycles)"
eval heat
