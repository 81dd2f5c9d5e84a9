# benchmark: l2-map
# title: Latency of an atomic, from each SM to each line
# caption: An atomic goes to its line's home in L2.{{#l2_map.sm_groups}} SMs and lines are sorted by their half, so the axes give places and not numbers: the two dark blocks are SMs with the lines of their own half.{{/l2_map.sm_groups}}
# x: sm
# y: slice
# z: latency_cycles
set xlabel "SMs"
set ylabel "Lines"
set cblabel "Latency (cycles)"
eval heat
