# title: Random accesses a second, against the size of the table
# caption: Measured at full occupancy. Each step down is a cache or a TLB that the table has outgrown.
# rows: variant=read item=4 operations=0| in_flight=max => read 4 B
# rows: variant=read item~64 operations=0| in_flight=max => read {{item}} B
# rows: variant=read item=128 operations=0| in_flight=max => read 128 B
# rows: variant=write item~8 in_flight=max => write {{item}} B
# rows: variant=atomic item~8 in_flight=max => atomic {{item}} B
# rows: variant=sliced item~64 operations=0| in_flight=max => sliced {{item}} B
# x: bytes size => Size of the table
# y: gops_per_s log => G accesses/s
# mark: $l2_bytes => stated L2
# mark: $l3_bytes => stated L3
