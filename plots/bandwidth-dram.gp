# title: Streaming rate from DRAM, by operation
# caption: Bytes read plus bytes written, over each operation's largest arrays.
# rows: variant=read level=DRAM bytes=max => DRAM
# rows: variant=write level=DRAM bytes=max => DRAM
# rows: variant=copy level=DRAM bytes=max => DRAM
# rows: variant=triad level=DRAM bytes=max => DRAM
# rows: variant=memcpy level=DRAM bytes=max => DRAM
# x: variant text
# y: gb_per_s => GB/s
# rule: $pins_gb_per_s => peak memory bandwidth
# The rates differ by a few percent, so each bar also shows its number, where there is room.
numbers = ", $points using 1:2:(sprintf('%.0f', $2)) with labels offset 0, -0.8 " \
    . "textcolor rgb 'white' notitle"
eval bars . (series_count == 1 ? numbers : "")
