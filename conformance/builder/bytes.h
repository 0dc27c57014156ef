/* A growing run of bytes in scratch memory. Numbers are written little-endian. */
#ifndef CONFORMANCE_BYTES_H
#define CONFORMANCE_BYTES_H

#include <stddef.h>
#include <stdint.h>

/* Starts as {0}. Once it has data, a NUL follows the last byte, so it can be read as text. */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} bytes;

void reserve(bytes *to, size_t more);
/* NULL data stands for zeros. */
void put(bytes *to, const void *data, size_t size);
void put_text(bytes *to, const char *text);
void put_zeros(bytes *to, size_t count);
void put_uint(bytes *to, uint64_t value, size_t width);
void put_u8(bytes *to, uint64_t value);
void put_u16(bytes *to, uint64_t value);
void put_u32(bytes *to, uint64_t value);
void put_u64(bytes *to, uint64_t value);
void put_f32(bytes *to, double value);

/* Appends what the byte notation of conformance/README.md describes: 3*(f32 0 1 u8 7) "text". */
void put_notation(bytes *to, const char *notation);

uint64_t get_uint(const bytes *from, size_t offset, size_t width);
float get_f32(const bytes *from, size_t offset);

char *bytes_text(const bytes *from);
char *bytes_sha256(const bytes *from);

#endif
