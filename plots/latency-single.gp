# title: Latency of single loads, against the size of the data
# caption: Each load is timed by itself. The dots above a size are the percentiles of its loads, so
#   they crowd where many loads take the same time. A dot has a level's colour if loads on that
#   level's own plateau take as long. The line is the mean.
# only: gpu
# rows: variant=single order=random stride=commonest => mean
# x: bytes size => Size of the data
# y: latency_cycles => Latency (cycles)
# mark: $l2_bytes => stated L2
eval dots . ", for [i = 1:series_count] $points index i - 1 using 1:(strstrt(label[i], 'mean') ? $2 : NaN) " \
    . "with lines linewidth 1.5 linecolor rgb colour(i) notitle"
