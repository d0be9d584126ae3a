/// JPEG and WebP.
#include "asset/image_reader.h"

#include <turbojpeg.h>
#include <webp/decode.h>

bool asset_image_read_jpeg(const AssetImageRead *read) {
    tjhandle decoder = tjInitDecompress();
    int width = 0, height = 0, subsampling, space;
    int failure = tjDecompressHeader3(decoder, read->bytes, read->size, &width, &height,
                                      &subsampling, &space);
    read->info->width = (uint32_t)width;
    read->info->height = (uint32_t)height;
    bool usable = !failure || (width > 0 && tjGetErrorCode(decoder) == TJERR_WARNING);
    if (usable && read->image) {
        failure = tjDecompress2(decoder, read->bytes, read->size, read->image->pixels, width, 0,
                                height, TJPF_RGBA, TJFLAG_LIMITSCANS);
        // Cameras write files that earn warnings. The one to heed is of a half-written file.
        usable = !failure || (tjGetErrorCode(decoder) == TJERR_WARNING &&
                              !strstr(tjGetErrorStr2(decoder), "Premature end"));
    }
    if (!usable) {
        orr_fail(read->error, "%s", tjGetErrorStr2(decoder));
    }
    tjDestroy(decoder);
    return usable;
}

bool asset_image_read_webp(const AssetImageRead *read) {
    int width = 0, height = 0;
    bool usable = WebPGetInfo(read->bytes, read->size, &width, &height);
    read->info->width = (uint32_t)width;
    read->info->height = (uint32_t)height;
    if (usable && read->image) {
        usable = WebPDecodeRGBAInto(read->bytes, read->size, read->image->pixels,
                                    asset_image_value_count(read->image), width * 4);
    }
    return usable || orr_fail(read->error, "it is damaged or cut short");
}
