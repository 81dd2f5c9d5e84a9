# title: Latency in linear order and in random order
# caption: A lower linear line shows that the hardware fetched the data before it was asked to.
# order: 60
# x: bytes size => Size of the data
# y: latency_ns log => Latency (ns)
