# title: Rate of the stream, against the bytes streamed for each read of the table
# caption: Higher is better. The table has the same size throughout. To the left its reads are most of the work, and to the right they are rare.
# rows: variant!=fetch bytes=commonest => {{variant}}
# x: stream size => Streamed for each read of the table
# y: gb_per_s => GB/s streamed
# rule: $pins_gb_per_s => peak memory bandwidth
