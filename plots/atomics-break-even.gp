# benchmark: atomics
# title: The adds from which a privatised histogram is faster
# caption: Privatise above a line. Below it, clearing and merging a copy for each block costs more than the faster adds save. Worked out from the two rates and from launches with no adds.
# order: 20
# x: targets log
# y: adds log
set xlabel "Counters"
set ylabel "Adds in one launch"
eval lines
