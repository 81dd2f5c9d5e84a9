# title: Latency of one load, against the size of the data
# caption: Each load's address is random, and comes from the load before. A plateau is a level of
#   memory. A dotted line marks a size that the system states.
# place: top
# rows: variant=global order=random stride=commonest => random order
# x: bytes size => Size of the data
# y: latency_ns log => Latency (ns)
# mark: $l1_bytes => stated L1
# mark: $l2_bytes => stated L2
# mark: $l3_bytes => stated L3
