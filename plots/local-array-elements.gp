# title: A private array against its length, with as many distinct indices as it allows
# caption: Higher is better. The time to select by comparison grows in proportion to the length. The registers line has one constant index.
# rows: workload=window variant=select|local|shared elements=7 distinct=max => {{variant}}
# rows: workload=window variant=select|local|shared elements=11 distinct=max => {{variant}}
# rows: workload=window variant=select|local|shared elements=19 distinct=max => {{variant}}
# rows: workload=window variant=select|local|shared elements=35 distinct=max => {{variant}}
# rows: workload=window variant=select|local|shared elements=67 distinct=max => {{variant}}
# rows: workload=window variant=registers => registers
# x: elements log => Floats in each thread's array
# y: gops_per_s log => G steps/s
set xtics (7, 11, 19, 35, 67)
eval lines
