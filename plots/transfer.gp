# title: Transfer rate against the size of a transfer
# caption: Transfers are queued back to back. Small ones are limited by the cost of starting each.
#   Large ones are limited by the link or, for pageable memory, by a copy that the CPU makes.
# rows: memory=pinned numa_node=commonest => {{variant}}, pinned
# rows: memory=pageable variant!=both numa_node=commonest => {{variant}}, pageable
# x: bytes size => Size of a transfer
# y: gb_per_s => GB/s
# mark: $transfer.to_device_half_peak_bytes => half of the peak
