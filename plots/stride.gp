# title: Useful bandwidth from global memory, against the stride between lanes
# caption: Higher is better. A curve halves each time that the stride doubles, for as long as the unused bytes between the loads are moved too.
# rows: variant=global level=L1|L2|DRAM => {{level}}, {{width}} B loads
# x: stride size => Stride between lanes
# y: gb_per_s log => Useful GB/s
