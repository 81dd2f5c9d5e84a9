# title: Latency of each way to load
# caption: "global" is an ordinary load, and "l2" one that bypasses L1. "shared" is the memory that a
#   block's threads share, and "local" a thread's own array. "constant" and "texture" are read-only
#   paths. "pinned" is the host's memory, across the bus.
# only: gpu
# rows: variant=global order=random stride=commonest bytes<=1G => global
# rows: variant!=global|single order=random => {{variant}}
# x: bytes size => Size of the data
# y: latency_cycles log => Latency (cycles)
