# benchmark: transfer
# title: Transfer rate against the size of a transfer
# caption: Transfers are queued back to back. On the left the cost of starting each one rules, and on the right the link or, for pageable memory, the CPU's copy.
# rows: memory=pinned numa_node=commonest => {{variant}}, pinned
# rows: memory=pageable variant!=both numa_node=commonest => {{variant}}, pageable
# x: bytes size
# y: gb_per_s
# mark: $transfer.to_device_half_peak_bytes => half of the peak
set xlabel "Size of a transfer"
set ylabel "GB/s"
eval lines
