# benchmark: private-memory
# title: Private arrays of a single warp, against their size together
# caption: One warp has no other to hide its waits behind, so its rate shows where L1 ends.
# order: 20
# rows: in_flight<=32 in_flight=max => {{variant}}
# x: footprint_bytes size
# y: gops_per_s * 1000 log
# mark: $l1.bytes => L1
set xlabel "Arrays of the warp"
set ylabel "M elements/s"
eval lines
