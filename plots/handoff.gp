# title: Time of a step, by the way of waiting for the step before
# caption: Lower is better. The first four end a kernel, and the others stay inside one. The speed of the CPU sets host and stream.
# rows: => step
# x: variant text
# y: latency_ns * 0.001 => Time of a step (µs)
