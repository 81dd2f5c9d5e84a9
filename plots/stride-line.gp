# title: The buffer that L1 holds, at each stride
# caption: A curve rises where its buffer outgrows L1. The curves of strides up to the size of a cache line lie on each other. A longer stride skips lines, so its curve rises later.
# order: 60
# rows: between=steps stride>=32 => stride {{stride}} B
# x: bytes size => Buffer
# y: latency_cycles => Mean latency (cycles)
