# benchmark: stride
# title: The buffer that L1 holds, at each stride
# caption: A curve rises where its buffer outgrows L1. Strides up to the line size rise together; longer ones skip lines, and rise later.
# order: 30
# rows: between=steps stride>=32 => stride {{stride}} B
# x: bytes size
# y: latency_cycles
set xlabel "Buffer"
set ylabel "Mean latency (cycles)"
eval lines
