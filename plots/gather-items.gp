# title: Bandwidth of sum, against the size of a row
# caption: Where a line is level, half the bytes give twice the rows a second. Where it doubles with the
#   row, a smaller row gains nothing. Skews that agree hide each other.
# rows: ids= bytes~4G variant=sum order!=sorted => skew {{skew}}
# x: item size => Size of a row
# y: gb_per_s log => GB/s
