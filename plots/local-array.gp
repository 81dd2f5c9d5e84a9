# benchmark: local-array
# title: A private array, {{elements}} floats long, against the distinct indices in a warp
# caption: Higher is better. A falling line gets slower with each further index. The dashed horizontal line is the same work in registers, with every index a constant.
# order: 10
# rows: workload=window elements~35 variant!=registers => {{variant}}
# x: distinct log
# y: gops_per_s log
# rule: workload=window elements~35 variant=registers => registers
set xlabel "Distinct indices in a warp"
set ylabel "G steps/s"
set xtics 1, 2, 32
eval lines
