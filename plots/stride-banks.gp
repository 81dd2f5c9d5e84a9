# title: Cost of a warp's load from shared memory, against the stride between lanes
# caption: Lower is better. At powers of two the cost climbs, alike for every width, as more lanes meet in one bank. The points that stay low are the same strides, padded by one element. A wide load takes several cycles at best.
# order: 70
# rows: variant=shared width>=4 => {{width}} B loads
# x: stride size => Stride between lanes
# y: warp_cycles log => SM cycles for each load
set yrange [0.8 * y_min:1.3 * y_max]
set ytics ("1" 1, "2" 2, "4" 4, "8" 8, "16" 16, "32" 32, "64" 64)

# All widths meet at the powers of two, so each wider load is a ring around the last.
nested = each . "using 1:2 with points linewidth 2 linecolor rgb colour(i) " \
    . "pointtype (dash[i] == 1 ? 6 : 4) + (hue[i] == 1) pointsize 0.5 * hue[i]" . in_key
eval format eq "text" ? dots : nested
