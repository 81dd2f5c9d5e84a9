# title: Private arrays, in {{in_flight}} threads, against their size together
# caption: The arrays get longer to the right, and the work for an element stays about the same, so a drop is a cache that no longer holds them.
# rows: in_flight~32768 => {{variant}}
# x: footprint_bytes size => Arrays of all the threads
# y: gops_per_s log => G elements/s
# mark: $l2_bytes => L2
