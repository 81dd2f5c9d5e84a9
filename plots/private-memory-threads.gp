# title: Private arrays, {{elements}} elements long, against the threads in flight
# caption: While a line rises in proportion, latency is the limit. Where it flattens, more threads only queue for memory.
# order: 60
# rows: elements~800 => {{variant}}
# x: in_flight log => Threads in flight
# y: gops_per_s log => G elements/s
