# title: A private array against its length, with as many distinct indices as it allows
# caption: Higher is better. The time to select by comparison grows in proportion to the length. The registers line has one constant index.
# order: 20
# x: elements log => Floats in each thread's array
# y: gops_per_s log => G steps/s
set xtics (7, 11, 19, 35, 67)
eval lines
