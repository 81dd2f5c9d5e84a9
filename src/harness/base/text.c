#include "text.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

bool text_is_utf8(const char *bytes, size_t count) {
    if (memchr(bytes, '\0', count)) {
        return false;
    }
    size_t room = count * sizeof(wchar_t);
    char *const wide = or_quit(malloc(room + 1));
    char *from = (char *)bytes, *to = wide;
    iconv_t decoder = iconv_open("WCHAR_T", "UTF-8");
    const bool valid = iconv(decoder, &from, &count, &to, &room) != (size_t)-1;
    iconv_close(decoder);
    free(wide);
    return valid;
}

size_t text_mark_bytes(const char *bytes, size_t count) {
    static const char mark[] = "\xef\xbb\xbf";
    return count >= strlen(mark) && !memcmp(bytes, mark, strlen(mark)) ? strlen(mark) : 0;
}
