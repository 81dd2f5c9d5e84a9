# title: Latency of the same cached lines, against the span that they are spread over
# caption: The lines stay in L2 throughout, so each step up is a TLB that no longer covers the span. The vertical axis does not start at zero.
# rows: lines=commonest => latency
# x: span size => Span of the addresses
# y: latency_cycles => Latency (cycles)
# mark: $tlb.reach_bytes => TLB reach
set yrange [0.97 * y_min:1.03 * y_max]
eval lines
