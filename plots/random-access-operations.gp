# title: Random reads a second, against the arithmetic after each
# caption: Reads of 64 bytes at full occupancy. While the line is flat, the arithmetic is free.
# order: 70
# rows: variant=read item=64 load_pct=max operations>0 bytes~1G => {{bytes|size}} table
# x: operations log => Integer operations for each read
# y: gops_per_s => G reads/s
# mark: $random_access.free_operations => free
