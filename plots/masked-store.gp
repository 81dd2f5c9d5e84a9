# title: Time of one pass over the buffer, by mask
# caption: Lower is better. Each bit of a mask is a lane, so 0xefefefef stores seven words of eight.
#   A bar above those of 0xffffffff stores fewer words, yet takes longer. DRAM must read a sector that
#   is only partly written before it can write it.
# rows: bytes=commonest => {{variant}}
# x: mask text => Mask
# y: pass_ms => Time (ms)
