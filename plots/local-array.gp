# title: A private array, {{elements}} floats long, against the distinct indices in a warp
# caption: Higher is better. A falling line gets slower with each further index. The dashed horizontal line is the same work in registers, with every index a constant.
# rows: workload=window elements~35 variant!=registers => {{variant}}
# x: distinct log => Distinct indices in a warp
# y: gops_per_s log => G steps/s
# rule: workload=window elements~35 variant=registers => registers
