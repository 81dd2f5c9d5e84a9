# title: Rows a second, against the skew of the ids
# caption: Higher is better. Rows have {{item}} bytes, and the table {{bytes|size}}. The sort is not timed.
# rows: ids= bytes~4G item~256 order!=sorted => {{variant}}
# rows: ids= bytes~4G item~256 order=sorted => {{variant}}, sorted
# x: skew => Skew of the ids (0 is uniform)
# y: gops_per_s log => G rows/s
