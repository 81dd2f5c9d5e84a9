# title: Streaming from DRAM, against the bytes in flight on each SM
# caption: While a line rises, the SMs are waiting for memory, and more bytes in flight give a higher
#   rate. Where it is flat, DRAM is saturated and they only queue.
# rows: variant=load|cp-async level=DRAM bytes=commonest => {{variant}}
# rows: variant=bulk|tensor level=DRAM bytes=commonest tile=commonest => {{variant}} of {{tile|size}}
# x: in_flight_bytes size => Bytes in flight on each SM
# y: gb_per_s => GB/s
# rule: $pins_gb_per_s => peak memory bandwidth
# mark: $async_copy.little_bytes => Little's law
# mark: $async_copy.enough_bytes => 90%
