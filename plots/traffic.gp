# title: The least time of a copy in a CUDA graph, against its bytes
# caption: Lower is better. Cold data comes from DRAM, and warm data from L2 while it fits. The flat part is the launch, which the datasheet leaves out.
# rows: written_pct=50 sms= bytes>=64K in_place!=yes => {{variant}}
# x: bytes size => Bytes read plus bytes written
# y: latency_ns * 0.001 log => Time of one kernel (µs)
# mark: $l2_bytes => L2
