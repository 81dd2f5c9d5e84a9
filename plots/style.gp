# The look of every figure. The analysis runs this before each script, having set:
#
#   $points                      x y (or x y z), one `index` for each series; then half of any spread, and the series
#   series_count                 and for i from 1: label[i], hue[i], dash[i], length[i], and covers[i]:
#                                how many later series would hide it
#   x_min, x_max, x_count        of the data; the same for y and z
#   x_kind, x_from, x_to         of the axis: linear, log, doubling, size, or listed with its ticks
#   mark_, rule_, note_          each with count, x[i], y[i] and label[i]
#   name, heading, subject       of the file; what stands above the plot
#
# A script sets its labels, and ends with `eval lines`, `eval dots`, `eval bars` or `eval heat`.
# To draw more, append to the command: eval lines . ", 2 * x notitle"
# A plot command of a script's own takes colour(i) and key_entry(i) from here.
# On a text axis, and on both axes of a heat map, the values sit at 0, 1, 2...

if (!exists("format")) { format = "svg" }
if (!exists("file")) { file = format eq "text" ? "" : name . "." . format }
if (!exists("in_page")) { in_page = 0 }
if (!exists("columns")) { columns = 100 }

ink = "#1f2933"
faint = "#66727f"

# The key is laid out by hand below the axes, which keep their size however long it is.
width = 620
has_key = series_count > 1 || overlaid_runs > 0
entry_width = 6.6 * longest_label + 56
key_columns = int((width - 20) / entry_width)
key_columns = key_columns < 1 ? 1 : key_columns
key_rows = has_key ? (series_count + key_columns - 1) / key_columns : 0
key_columns = has_key ? (series_count + key_rows - 1) / key_rows : 1
heading_height = in_page ? 0 : 44
height = 366 + 20 * key_rows + heading_height
key_x(i) = 0.5 + (((i - 1) / key_rows - key_columns / 2.) * entry_width + 56) / width
key_y(i) = 20. * (key_rows - (i - 1) % key_rows - 0.2) / height

set encoding utf8
if (format eq "svg") {
    set terminal svg size width, height dynamic noenhanced background "white" font "Helvetica,14" rounded
}
if (format eq "pdf") {
    set terminal pdfcairo size width / 96., height / 96. noenhanced font "Helvetica,14" fontscale 0.52 \
        linewidth 0.9 pointscale 0.9 rounded
}
if (format eq "png") {
    set terminal pngcairo size 3 * width, 3 * height noenhanced font "Helvetica,14" fontscale 2.1 \
        linewidth 3 pointscale 4 rounded
}
if (format eq "text") { set terminal dumb size columns - 1, 26 + series_count noenhanced nofeed }
if (file ne "") { set output file }
set datafile missing NaN
set origin 0, (20. * key_rows + 8) / height
set size 1, 358. / height
set border 3 linecolor rgb faint
set tics nomirror out scale 0.5 textcolor rgb ink font ",14"
# gnuplot allows more room for letters than a browser needs, so the labels move in.
closer = format eq "svg" ? 1. : 0
set xtics offset 0, 0.4 * closer font ",13"
set ytics offset 0.4 * closer, 0
unset mxtics
unset mytics
set xlabel textcolor rgb ink offset 0, 0.8 * closer
set ylabel textcolor rgb ink offset closer, 0
set grid ytics linetype 1 linecolor rgb "#e4e8ec" linewidth 1
set rmargin 3.5
unset key
if (has_key) { set key Left reverse samplen 2 font ",13" textcolor rgb ink }
if (!in_page) {
    set label heading at screen 0.02, screen 1 - 18. / height left textcolor rgb ink \
        font sprintf("Helvetica Bold,%.1f", strlen(heading) > 84 ? 13. * 84 / strlen(heading) : 13)
    set label subject at screen 0.02, screen 1 - 36. / height left font ",12" textcolor rgb faint
}

# Ticks on a logarithmic axis: the densest ladder that leaves room for its labels. Steps of 5 and 10
# doublings give KiB, MiB and GiB.
is_log(kind) = kind eq "size" || kind eq "doubling" || kind eq "log"
size_text(x) = sprintf("%.4g %s", x / 1024. ** floor(log(x) / log(1024) + 1e-9), \
                       word("B KiB MiB GiB TiB PiB", floor(log(x) / log(1024) + 1e-9) + 1))
count_text(x) = x < 1e4 || x != 1e3 * floor(x / 1e3) ? sprintf("%.7g", x) : \
                x < 1e6 ? sprintf("%gk", x / 1e3) : x < 1e9 ? sprintf("%gM", x / 1e6) : sprintf("%gG", x / 1e9)
doublings_a_tick(span) = span < 7 ? 1 : span < 16 ? 2 : span < 24 ? 3 : span < 40 ? 5 : 10
rungs(decades) = decades < 1.1 ? "1 1.5 2 3 4 5 7" : decades < 2.7 ? "1 2 5" : decades < 4 ? "1 3" : "1"
do for [axis in "x y cb"] {
    prefix = axis eq "cb" ? "z" : axis
    kind = value(prefix . "_kind"); from = value(prefix . "_from"); to = value(prefix . "_to")
    if (is_log(kind)) {
        is_binary = kind ne "log" && to / from > 2
        base = is_binary ? 2. ** doublings_a_tick(log(to / from) / log(2)) : log10(to / from) < 8 ? 10. : 1000.
        ladder = is_binary ? "1" : rungs(log10(to / from))
        ticks = ""; below = from; above = 0
        do for [power = floor(log(from) / log(base)):ceil(log(to) / log(base))] {
            do for [rung in ladder] {
                tick = rung * base ** power
                ticks = ticks . sprintf(", '%s' %.15g", kind eq "size" && tick >= 1 ? size_text(tick) : count_text(tick), tick)
                if (tick <= value(prefix . "_min")) { below = tick }
                if (tick >= value(prefix . "_max") && above == 0) { above = tick }
            }
        }
        # A height is read between two ticks, so there is one above the highest point.
        if (axis eq "y" && above > to) { to = above }
        if (axis eq "y" && to / from < 3 && below < from) { from = below }
        eval "set logscale " . axis . "; set " . axis . "tics (" . ticks[3:] . ")"
    }
    if (to > from) { eval sprintf("set %srange [%.15g:%.15g]", axis, from, to) }
}
# From 0 at the left edge to 1 at the right.
across(x) = is_log(x_kind) ? log(x / x_from) / log(x_to / x_from) : (x - x_from) / (x_to - x_from)
# For the page: the plot's edges in the picture and on the axes, and which axes are logarithmic.
frame = "print sprintf('%g %g %g %g %.9g %.9g %.9g %.9g %d %d', GPVAL_TERM_XMIN, GPVAL_TERM_XMAX, " \
    . "height - GPVAL_TERM_YMIN, height - GPVAL_TERM_YMAX, GPVAL_X_MIN, GPVAL_X_MAX, GPVAL_Y_MIN, " \
    . "GPVAL_Y_MAX, is_log(x_kind), is_log(y_kind))"

# Okabe and Ito's colours and then some of Paul Tol's, which colour-blind readers tell apart. Symbols and dashes differ too,
# for print.
array colours[12] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333, 0x999999, \
                     0x882255, 0x999933, 0x332288, 0x8c510a]
array symbols[6] = [7, 5, 9, 13, 11, 15]
colour(i) = colours[(hue[i] - 1) % 12 + 1]
symbol(i) = symbols[(hue[i] + dash[i] - 2) % 6 + 1]
pattern(i) = (dash[i] - 1 + (hue[i] - 1) / 12) % 5 + 1
# A series that others would hide is wider, so that it shows on both sides of them.
layers(i) = covers[i] < 3 ? covers[i] : 3
symbol_size(i) = (length[i] > 60 ? 0.28 : length[i] > 24 ? 0.42 : 0.6) + 0.15 * layers(i)

# A mark's label moves up a line where it would touch the one before.
raised = 0
lines_above = 0
do for [i = 1:mark_count] {
    room = i > 1 ? abs(across(mark_x[i]) - across(mark_x[i - 1])) : 1
    raised = i > 1 && !raised && room < 0.0075 * strlen(mark_label[i] . mark_label[i - 1])
    lines_above = raised || lines_above == 2 ? 2 : 1
    set arrow from first mark_x[i], graph 0 to first mark_x[i], graph 1 + 0.05 * raised \
        nohead front dashtype 3 linecolor rgb faint
    set label mark_label[i] at first mark_x[i], graph 1.035 + 0.055 * raised center front \
        font ",13" textcolor rgb faint
}
set tmargin 0.9 + 0.75 * lines_above
do for [i = 1:rule_count] {
    set arrow from graph 0, first rule_y[i] to graph 1, first rule_y[i] \
        nohead front dashtype 2 linecolor rgb ink
    set label rule_label[i] at graph 0.99, first rule_y[i] right offset 0, 0.45 front \
        font ",13" textcolor rgb ink
}
# A note ends at its point where, centred, it would cross a mark.
crosses(i, j) = abs(across(mark_x[j]) - across(note_x[i])) < 0.007 * strlen(note_label[i])
do for [i = 1:note_count] {
    side = (sum [j = 1:mark_count] crosses(i, j)) > 0 ? "right" : "center"
    eval "set label note_label[i] at first note_x[i], first note_y[i] " . side . \
        " offset 0, 0.75 front font ',13' textcolor rgb ink"
}

key_entry(i) = has_key ? sprintf("title label[%d] at key_x(%d), key_y(%d)", i, i, i) : "notitle"
in_key = has_key ? " title label[i] at key_x(i), key_y(i)" : " notitle"
each = "plot for [i = 1:series_count] $points index i - 1 "
# As arrows, because an error bar blanks out the point that it belongs to.
whiskers = " notitle with vectors heads size screen 0.005, 90 fixed linecolor rgb "
spreads = spread_count == 0 ? "" : ", $points using 1:($2 - $3):(0):(2 * $3):(colour(int($4)))" . whiskers . "variable"
lines = each . "using 1:2 with linespoints linewidth 2 + 2 * layers(i) linecolor rgb colour(i) " \
    . "dashtype pattern(i) pointtype symbol(i) pointsize symbol_size(i)" . in_key . spreads
dots = each . "using 1:2 with points linecolor rgb colour(i) " \
    . "pointtype symbol(i) pointsize 0.6" . in_key . spreads
# Series that are labelled as measured are rings, and the others are the lines that they should lie on.
rings = "plot "
do for [i = 1:series_count] {
    look = strstrt(label[i], "measured") ? "points pointtype 6 pointsize 1.1" : "lines"
    rings = rings . sprintf("$points index %d with %s linewidth 2 linecolor rgb colour(%d) %s, ", \
                            i - 1, look, i, key_entry(i))
}

bar_width = (x_count * series_count < 5 ? 0.5 : 0.8) / series_count
bar_x(i, x) = x + (i - (series_count + 1) / 2.) * bar_width
bars = each . "using (bar_x(i, $1)):2:(0.92 * bar_width) with boxes " \
    . "linecolor rgb colour(i) fillstyle solid 1. / pattern(i) noborder" . in_key . (spread_count == 0 ? "" : \
      ", $points using (bar_x($4, $1)):($2 - $3):(0):(2 * $3)" . whiskers . "ink")

# Viridis, at five stops. A large map is a bitmap, as a box for each cell would be megabytes.
set palette defined (0 "#440154", 1 "#3b528b", 2 "#21918c", 3 "#5ec962", 4 "#fde725")
set colorbox noborder
# A bitmap needs every cell, so there a gap is an undefined value and not a missing line.
heat = "unset grid; set border 0; set tics scale 0; unset rmargin; " \
    . (x_count * y_count > 1000 && x_count > 1 && y_count > 1 ? \
       "set datafile missing; plot $points using 1:2:3 with image" : \
       "plot $points using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid noborder linecolor palette")

# In a terminal, gnuplot lays the figure out by itself.
if (format eq "text") {
    unset label; unset arrow; unset grid
    set origin 0, 0; set size 1, 1; unset tmargin; set rmargin 5
    set title heading . (subject eq "" ? "" : " (" . subject . ")")
    do for [i = 1:mark_count] { set label mark_label[i] at first mark_x[i], graph 0.04 center front }
    do for [i = 1:note_count] { set label note_label[i] at first note_x[i], first note_y[i] center offset 0, 1 front }
    if (has_key) { set key below vertical maxcols 1 }
    lines = each . "using 1:2 with points pointtype '*o+x#%@&'[(i - 1) % 8 + 1:(i - 1) % 8 + 1] " \
        . (has_key ? "title label[i]" : "notitle")
    dots = lines
    bars = each . "using (bar_x(i, $1)):2:(0.92 * bar_width) with boxes " . (has_key ? "title label[i]" : "notitle")
}
