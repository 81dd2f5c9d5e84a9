# title: Latency of one bulk copy, against its size
# caption: From issuing the copy until a word of it has been read from shared memory, on an idle GPU.
# order: 60
# rows: variant=bulk-latency level=DRAM bytes=commonest => from DRAM
# rows: variant=bulk-latency level=L2 bytes=commonest => from L2
# x: tile size => Size of the copy
# y: latency_cycles => Latency (cycles)
# rule: variant=load-latency level=DRAM bytes=commonest => a load from DRAM
# rule: variant=load-latency level=L2 bytes=commonest => a load from L2
