# title: Recompute beside stored, against the size of the source table
# caption: Measured at full occupancy. Recompute is faster where its line is above the dashed one.
#   Within 5% of it, the two tie.
# rows: variant=recompute dataset~1G in_flight=max rounds~1 depth~1 => depth {{depth}}
# rows: variant=recompute dataset~1G in_flight=max rounds~1 depth~2 => depth {{depth}}
# rows: variant=recompute dataset~1G in_flight=max rounds~1 depth~8 => depth {{depth}}
# rows: variant=recompute dataset~1G in_flight=max rounds~1 depth~32 => depth {{depth}}
# rows: variant=naive dataset~1G in_flight=max rounds~1 depth~8 => naive, depth {{depth}}
# x: cache size => Size of the source table
# y: gops_per_s log => G words/s
# rule: variant=stored dataset~1G in_flight=max => stored
# mark: $l2_bytes => stated L2
# mark: $l3_bytes => stated L3
