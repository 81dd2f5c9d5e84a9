# title: Latency of one thread's steps through a buffer too large for L1
# caption: A step hits L1 if the last miss fetched its data too. The curve levels off at the size of a sector, where every step misses.
# Longer strides touch so few lines that the buffer starts to fit in L1 after all.
# rows: between=steps bytes=max stride<=256 => latency
# x: stride size => Stride between steps
# y: latency_cycles => Mean latency (cycles)
# mark: $sector.bytes => sector
