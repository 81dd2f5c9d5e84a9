# The look of every figure. The analysis runs this before each script, having set the axes and:
#
#   $points                      x y (or x y z), one `index` for each series
#   series_count                 and for i from 1: label[i], hue[i], dash[i], length[i]
#   x_min, x_max, x_count        of the data; the same for y and z
#   mark_, rule_, note_          each with count, x[i], y[i] and label[i]
#   across(x)                    from 0 at the left edge to 1 at the right
#
# A script sets its labels, and ends with `eval lines`, `eval dots`, `eval bars` or `eval heat`.
# To draw more, append to the command: eval lines . ", 2 * x notitle"
# A plot command of a script's own takes colour(i) and key_entry(i) from here.
# On a text axis, and on both axes of a heat map, the values sit at 0, 1, 2...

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
height = 366 + 20 * key_rows
key_x(i) = 0.5 + (((i - 1) / key_rows - key_columns / 2.) * entry_width + 56) / width
key_y(i) = 20. * (key_rows - (i - 1) % key_rows - 0.2) / height

set encoding utf8
set terminal svg size width, height dynamic noenhanced background "white" \
    font "Helvetica,14" rounded
set datafile missing NaN
set origin 0, (20. * key_rows + 8) / height
set size 1, 358. / height
set border 3 linecolor rgb faint
set tics nomirror out scale 0.5 textcolor rgb ink font ",14"
# gnuplot allows more room for letters than a browser needs, so the labels move in.
set xtics offset 0, 0.4 font ",13"
set ytics offset 0.4, 0
unset mxtics
unset mytics
set xlabel textcolor rgb ink offset 0, 0.8
set ylabel textcolor rgb ink offset 1, 0
set grid ytics linetype 1 linecolor rgb "#e4e8ec" linewidth 1
set rmargin 3.5
unset key
if (has_key) { set key Left reverse samplen 2 font ",13" textcolor rgb ink }

# Okabe and Ito's colours, which colour-blind readers tell apart. Symbols and dashes differ too,
# for print.
array colours[8] = [0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9, 0x333333, 0x999999]
array symbols[6] = [7, 5, 9, 13, 11, 15]
colour(i) = colours[(hue[i] - 1) % 8 + 1]
symbol(i) = symbols[(hue[i] + dash[i] - 2) % 6 + 1]
pattern(i) = (dash[i] - 1 + (hue[i] - 1) / 8) % 5 + 1
symbol_size(i) = length[i] > 60 ? 0.28 : length[i] > 24 ? 0.42 : 0.6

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
lines = each . "using 1:2 with linespoints linewidth 2 linecolor rgb colour(i) " \
    . "dashtype pattern(i) pointtype symbol(i) pointsize symbol_size(i)" . in_key
dots = each . "using 1:2 with points linecolor rgb colour(i) " \
    . "pointtype symbol(i) pointsize 0.6" . in_key

bar_width = (x_count * series_count < 5 ? 0.5 : 0.8) / series_count
bar_x(i, x) = x + (i - (series_count + 1) / 2.) * bar_width
bars = each . "using (bar_x(i, $1)):2:(0.92 * bar_width) with boxes " \
    . "linecolor rgb colour(i) fillstyle solid 1. / pattern(i) noborder" . in_key

# Viridis, at five stops. A large map is a bitmap, as a box for each cell would be megabytes.
set palette defined (0 "#440154", 1 "#3b528b", 2 "#21918c", 3 "#5ec962", 4 "#fde725")
set colorbox noborder
heat = "unset grid; set border 0; set tics scale 0; unset rmargin; plot $points " \
    . (x_count * y_count > 1000 && x_count > 1 && y_count > 1 ? "using 1:2:3 with image" : \
       "using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid noborder linecolor palette")
