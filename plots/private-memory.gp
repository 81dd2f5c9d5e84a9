# benchmark: private-memory
# title: Private arrays, in {{in_flight}} threads, against their size together
# caption: The arrays get longer to the right, and the work for an element stays about the same, so a drop is a cache that no longer holds them.
# order: 10
# rows: in_flight~32768 => {{variant}}
# x: footprint_bytes size
# y: gops_per_s log
# mark: $l2_bytes => L2
set xlabel "Arrays of all the threads"
set ylabel "G elements/s"
eval lines
