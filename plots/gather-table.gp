# title: Rows a second through sum, against the size of the table
# caption: Uniform ids slow down as soon as the table outgrows a cache. Skewed ids need only their hot rows to fit.
# rows: ids= variant=sum order!=sorted item~256 => skew {{skew}}
# x: bytes size => Size of the table
# y: gops_per_s log => G rows/s
# mark: $l2_bytes => stated L2
# mark: $l3_bytes => stated L3
