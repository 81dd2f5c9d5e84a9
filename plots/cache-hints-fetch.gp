# title: Random 4-byte reads, over {{bytes|size}}, by L2 fetch granularity
# caption: Higher is better. The granularity is the most that L2 fetches from DRAM on a miss.
# order: 60
# rows: variant=fetch bytes=max => reads
# x: fetch text => L2 fetch granularity (bytes)
# y: gops_per_s => G reads/s
