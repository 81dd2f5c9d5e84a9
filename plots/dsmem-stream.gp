# title: Bytes that reach the blocks of a cluster
# caption: "stream" and "push" move data between blocks. "multicast" and "unicast" bring the same
#   tile from L2 to every block, and each delivery counts.
# rows: variant=stream|push|multicast|unicast blocks>1 => {{variant}}
# x: blocks log => Blocks in a cluster
# y: gb_per_s => GB/s
# rule: variant=unicast blocks=1 => reading L2
