/* Small Zstandard and Deflate encoders. They give the
 * same bytes everywhere, which library compressors do not promise between versions. */
#ifndef CONFORMANCE_COMPRESS_H
#define CONFORMANCE_COMPRESS_H

#include "bytes.h"

/* One frame (RFC 8878) that states its content size and has no checksum. Content that has a
 * size but no data is all zeros. */
bytes zstd_frame(const bytes *content);
/* A frame whose blocks end wherever a pattern does, so that a fault in long content stays small. */
bytes zstd_frame_of_runs(const bytes *content);
/* A frame's blocks alone, for a case that writes its own frame header. */
void put_zstd_blocks(bytes *to, const bytes *content);

/* A raw stream (RFC 1951) with the fixed codes. */
bytes deflate_stream(const bytes *content);

#endif
