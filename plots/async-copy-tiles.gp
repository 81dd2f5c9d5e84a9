# title: Bulk copies from DRAM, by the size of a tile
# caption: Where the lines lie together, only the bytes in flight matter, and not how they are cut up.
# rows: variant=bulk level=DRAM bytes=commonest => tiles of {{tile|size}}
# x: in_flight_bytes size => Bytes in flight on each SM
# y: gb_per_s => GB/s
