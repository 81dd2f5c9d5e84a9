# benchmark: stride
# title: Cost of a warp's load from shared memory, against the stride between lanes
# caption: Lower is better. Powers of two climb as more lanes meet in one bank; the points that stay low are the same strides, padded by one element. Wide loads take several cycles at best.
# order: 40
# rows: variant=shared width>=4 => {{width}} B loads
# x: stride size
# y: warp_cycles log
set xlabel "Stride between lanes"
set ylabel "SM cycles for each load"
eval dots
