# title: Streaming rate against the size of the arrays
# caption: Bytes read plus bytes written, so in L2 an operation that does both can be faster than read. Each step down is a cache that the arrays have outgrown. Small arrays are slower where all SMs queue for the same few lines. A small memcpy is mostly the cost of the call, and is not drawn.
# rows: variant!=memcpy => {{variant}}
# rows: variant=memcpy bytes>=16M => memcpy
# x: bytes size => All arrays together
# y: gb_per_s log => GB/s
# rule: $pins_gb_per_s => peak memory bandwidth
# mark: $l2_bytes => L2
