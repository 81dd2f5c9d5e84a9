# title: Streaming from L2, against the bytes in flight on each SM
# caption: The same kernels, going round a buffer that stays in L2.
# rows: variant=load|cp-async level=L2 bytes=commonest => {{variant}}
# rows: variant=bulk|tensor level=L2 bytes=commonest tile=commonest => {{variant}} of {{tile|size}}
# x: in_flight_bytes size => Bytes in flight on each SM
# y: gb_per_s => GB/s
