/* Uses nothing of the C++ runtime, so that every program still links as C. Once a codec is open,
 * the library refuses only arguments that astc.c never passes. */
extern "C" {
#include "astc_shim.h"
}

#define ASTCENC_DYNAMIC_LIBRARY
#include <astcenc.h>

static const astcenc_swizzle AS_STORED = {ASTCENC_SWZ_R, ASTCENC_SWZ_G, ASTCENC_SWZ_B,
                                          ASTCENC_SWZ_A};

static astcenc_context *context_of(void *codec)
{
    return static_cast<astcenc_context *>(codec);
}

/* From 5.4 on, astcenc_context_alloc also takes a context to share tables with. The header has no
 * version, so the type of the function picks one of these two. */
template <typename Result>
static Result
allocate_with(Result (*allocate)(const astcenc_config *, unsigned, astcenc_context **),
              const astcenc_config *config, unsigned threads, astcenc_context **context)
{
    return allocate(config, threads, context);
}

template <typename Result, typename Parent>
static Result
allocate_with(Result (*allocate)(const astcenc_config *, unsigned, astcenc_context **, Parent),
              const astcenc_config *config, unsigned threads, astcenc_context **context)
{
    return allocate(config, threads, context, nullptr);
}

astc_codec *astc_shim_open(unsigned edge, astc_use use, unsigned threads)
{
    astcenc_profile profile = use == ASTC_ENCODE_SRGB ? ASTCENC_PRF_LDR_SRGB : ASTCENC_PRF_LDR;
    unsigned flags =
        use == ASTC_DECODE ? ASTCENC_FLG_DECOMPRESS_ONLY : ASTCENC_FLG_SELF_DECOMPRESS_ONLY;
    astcenc_config config;
    astcenc_context *context = nullptr;
    if (astcenc_config_init(profile, edge, edge, 1, ASTCENC_PRE_FAST, flags, &config) ||
        allocate_with(astcenc_context_alloc, &config, threads, &context))
        return nullptr;
    return reinterpret_cast<astc_codec *>(context);
}

void astc_shim_close(void *codec)
{
    astcenc_context_free(context_of(codec));
}

void astc_shim_encode(astc_codec *codec, void *pixels, uint32_t width, uint32_t height,
                      uint8_t *blocks, size_t size, unsigned thread)
{
    astcenc_image image = {width, height, 1, ASTCENC_TYPE_U8, &pixels};
    astcenc_compress_image(context_of(codec), &image, &AS_STORED, blocks, size, thread);
}

void astc_shim_reset(astc_codec *codec)
{
    astcenc_compress_reset(context_of(codec));
}

void astc_shim_decode(astc_codec *codec, void *pixels, uint32_t width, uint32_t height,
                      const uint8_t *blocks, size_t size)
{
    astcenc_image image = {width, height, 1, ASTCENC_TYPE_U8, &pixels};
    astcenc_decompress_image(context_of(codec), blocks, size, &image, &AS_STORED, 0);
}
