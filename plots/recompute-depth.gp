# title: Recompute beside stored, against depth
# caption: Measured at full occupancy. Each further read also brings a further mix, so depth
#   costs time whichever of the two is the limit.
# rows: variant=recompute dataset~1G in_flight=max rounds~1 cache~64K => {{cache|size}} table
# rows: variant=recompute dataset~1G in_flight=max rounds~1 cache~64M => {{cache|size}} table
# rows: variant=recompute dataset~1G in_flight=max rounds~1 cache~256M => {{cache|size}} table
# x: depth log => Depth (reads for each word)
# y: gops_per_s log => G words/s
# rule: variant=stored dataset~1G in_flight=max => stored
