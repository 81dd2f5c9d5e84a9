# title: Private arrays of a single warp, against their size together
# caption: With a single warp, nothing hides the latency of a load, so the rate drops where the arrays outgrow L1.
# rows: in_flight<=32 in_flight=max => {{variant}}
# x: footprint_bytes size => Arrays of the warp
# y: gops_per_s * 1000 log => M elements/s
# mark: $l1.bytes => L1
