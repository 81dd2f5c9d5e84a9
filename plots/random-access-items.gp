# benchmark: random-access
# title: Random accesses a second, by the size of one access
# caption: Over a table of {{bytes|size}}, with the device full. Where bars are level, the further
#   bytes come free.
# order: 30
# x: item text
# y: gops_per_s
set xlabel "Size of one access"
set ylabel "G accesses/s"
eval bars
