# title: One function's look-ups a second, against the size of its table
# caption: A table wins where its line lies above that of compute. A line ends where its memory is
#   full, or where the measurements end. Lines that agree hide each other.
# x: entries size => Size of the table
# y: gops_per_s log => G look-ups/s
