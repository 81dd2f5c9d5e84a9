# benchmark: latency
# title: Latency in linear order and in random order
# caption: A lower linear line shows that the hardware fetched the data before it was asked to.
# order: 30
# x: bytes size
# y: latency_ns log
set xlabel "Size of the data"
set ylabel "Latency (ns)"
eval lines
