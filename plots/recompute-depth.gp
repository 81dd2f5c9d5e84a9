# benchmark: recompute
# title: Recompute beside stored, against depth
# caption: Measured with the device full. Each further read also brings a further mix, so depth
#   costs time whichever of the two is the limit.
# order: 30
# rows: variant=recompute dataset~1G in_flight=max rounds~1 cache~64K => {{cache|size}} cache
# rows: variant=recompute dataset~1G in_flight=max rounds~1 cache~64M => {{cache|size}} cache
# rows: variant=recompute dataset~1G in_flight=max rounds~1 cache~256M => {{cache|size}} cache
# x: depth log
# y: gops_per_s log
# rule: variant=stored dataset~1G in_flight=max => stored
set xlabel "Depth (reads for each word)"
set ylabel "G words/s"
eval lines
