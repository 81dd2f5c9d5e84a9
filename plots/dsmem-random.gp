# title: Random reads of a table that is spread over a cluster
# caption: Each lane reads a word from any block, its own too. The larger the cluster, the more of
#   the reads go to another SM.
# rows: variant=random => in the cluster
# x: blocks log => Blocks in a cluster
# y: gops_per_s log => G reads/s
# rule: variant=l2-random => a table in L2
