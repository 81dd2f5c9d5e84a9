# title: Latency of a random read, against the reads in flight
# caption: Where a line is flat, more reads in flight give a higher rate for free. Where it climbs
#   as fast as the load does, the memory is saturated and they only queue.
# rows: variant=read operations=0| item~64 bytes~4M|64M|1G => {{bytes|size}} table
# x: in_flight log => Reads in flight
# y: latency_ns log => Latency (ns)
