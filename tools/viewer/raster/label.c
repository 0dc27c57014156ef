#include "viewer/raster/raster.h"

#include "core/text.h"

enum { GLYPH_WIDTH = 5, GLYPH_ROWS = 8, FIRST_GLYPH = ' ', LAST_GLYPH = '~' };

/* A number is a row, with its highest of five bits on the left. The last row is for descenders. */
/* clang-format off */
static const uint8_t GLYPHS[LAST_GLYPH - FIRST_GLYPH + 1][GLYPH_ROWS] = {
    { 0,  0,  0,  0,  0,  0,  0,  0}, /*   */  { 4,  4,  4,  4,  4,  0,  4,  0}, /* ! */
    {10, 10,  0,  0,  0,  0,  0,  0}, /* " */  { 0, 10, 31, 10, 31, 10,  0,  0}, /* # */
    { 4, 15, 20, 14,  5, 30,  4,  0}, /* $ */  {25, 25,  2,  4,  8, 19, 19,  0}, /* % */
    { 8, 20, 20,  8, 21, 18, 13,  0}, /* & */  { 4,  4,  0,  0,  0,  0,  0,  0}, /* ' */
    { 2,  4,  4,  4,  4,  4,  2,  0}, /* ( */  { 8,  4,  4,  4,  4,  4,  8,  0}, /* ) */
    { 0, 21, 14, 31, 14, 21,  0,  0}, /* * */  { 0,  4,  4, 31,  4,  4,  0,  0}, /* + */
    { 0,  0,  0,  0,  0,  4,  4,  8}, /* , */  { 0,  0,  0, 14,  0,  0,  0,  0}, /* - */
    { 0,  0,  0,  0,  0,  0,  4,  0}, /* . */  { 1,  2,  2,  4,  8,  8, 16,  0}, /* / */
    {14, 17, 17, 21, 17, 17, 14,  0}, /* 0 */  { 4, 12, 20,  4,  4,  4, 31,  0}, /* 1 */
    {14, 17,  1,  6,  8, 16, 31,  0}, /* 2 */  {30,  1,  1, 14,  1,  1, 30,  0}, /* 3 */
    { 2, 18, 18, 31,  2,  2,  2,  0}, /* 4 */  {31, 16, 16, 30,  1,  1, 30,  0}, /* 5 */
    {14, 16, 16, 30, 17, 17, 14,  0}, /* 6 */  {31,  1,  2,  2,  4,  4,  4,  0}, /* 7 */
    {14, 17, 17, 14, 17, 17, 14,  0}, /* 8 */  {14, 17, 17, 15,  1,  1, 14,  0}, /* 9 */
    { 0,  0,  4,  0,  0,  4,  0,  0}, /* : */  { 0,  0,  4,  0,  0,  4,  4,  8}, /* ; */
    { 0,  2,  4,  8,  4,  2,  0,  0}, /* < */  { 0,  0, 31,  0, 31,  0,  0,  0}, /* = */
    { 0,  8,  4,  2,  4,  8,  0,  0}, /* > */  {14, 17,  1,  6,  4,  0,  4,  0}, /* ? */
    {14, 17, 23, 21, 23, 16, 15,  0}, /* @ */  { 4, 10, 17, 17, 31, 17, 17,  0}, /* A */
    {30, 17, 17, 30, 17, 17, 30,  0}, /* B */  {15, 16, 16, 16, 16, 16, 15,  0}, /* C */
    {30, 17, 17, 17, 17, 17, 30,  0}, /* D */  {31, 16, 16, 30, 16, 16, 31,  0}, /* E */
    {31, 16, 16, 30, 16, 16, 16,  0}, /* F */  {15, 16, 16, 19, 17, 17, 15,  0}, /* G */
    {17, 17, 17, 31, 17, 17, 17,  0}, /* H */  {14,  4,  4,  4,  4,  4, 14,  0}, /* I */
    { 7,  1,  1,  1,  1, 17, 14,  0}, /* J */  {17, 18, 20, 28, 18, 17, 17,  0}, /* K */
    {16, 16, 16, 16, 16, 16, 31,  0}, /* L */  {17, 27, 21, 17, 17, 17, 17,  0}, /* M */
    {17, 25, 25, 21, 19, 19, 17,  0}, /* N */  {14, 17, 17, 17, 17, 17, 14,  0}, /* O */
    {30, 17, 17, 17, 30, 16, 16,  0}, /* P */  {14, 17, 17, 17, 17, 21, 14,  1}, /* Q */
    {30, 17, 17, 30, 18, 17, 17,  0}, /* R */  {15, 16, 16, 14,  1,  1, 30,  0}, /* S */
    {31,  4,  4,  4,  4,  4,  4,  0}, /* T */  {17, 17, 17, 17, 17, 17, 14,  0}, /* U */
    {17, 17, 17, 10, 10, 10,  4,  0}, /* V */  {17, 17, 17, 17, 21, 27, 17,  0}, /* W */
    {17, 10, 10,  4, 10, 10, 17,  0}, /* X */  {17, 17, 10,  4,  4,  4,  4,  0}, /* Y */
    {31,  1,  2,  4,  8, 16, 31,  0}, /* Z */  { 6,  4,  4,  4,  4,  4,  6,  0}, /* [ */
    {16,  8,  8,  4,  2,  2,  1,  0}, /* \ */  {12,  4,  4,  4,  4,  4, 12,  0}, /* ] */
    { 4, 10, 17,  0,  0,  0,  0,  0}, /* ^ */  { 0,  0,  0,  0,  0,  0,  0, 31}, /* _ */
    { 8,  4,  0,  0,  0,  0,  0,  0}, /* ` */  { 0,  0, 14,  1, 15, 17, 15,  0}, /* a */
    {16, 16, 30, 17, 17, 17, 30,  0}, /* b */  { 0,  0, 15, 16, 16, 16, 15,  0}, /* c */
    { 1,  1, 15, 17, 17, 17, 15,  0}, /* d */  { 0,  0, 14, 17, 31, 16, 15,  0}, /* e */
    { 7,  8, 30,  8,  8,  8,  8,  0}, /* f */  { 0,  0, 15, 17, 17, 15,  1, 14}, /* g */
    {16, 16, 30, 17, 17, 17, 17,  0}, /* h */  { 4,  0, 12,  4,  4,  4, 14,  0}, /* i */
    { 2,  0,  6,  2,  2,  2,  2, 12}, /* j */  {16, 16, 18, 20, 28, 18, 17,  0}, /* k */
    {12,  4,  4,  4,  4,  4,  3,  0}, /* l */  { 0,  0, 30, 21, 21, 21, 21,  0}, /* m */
    { 0,  0, 30, 17, 17, 17, 17,  0}, /* n */  { 0,  0, 14, 17, 17, 17, 14,  0}, /* o */
    { 0,  0, 30, 17, 17, 30, 16, 16}, /* p */  { 0,  0, 15, 17, 17, 15,  1,  1}, /* q */
    { 0,  0, 11, 12,  8,  8,  8,  0}, /* r */  { 0,  0, 15, 16, 14,  1, 30,  0}, /* s */
    { 8,  8, 30,  8,  8,  8,  7,  0}, /* t */  { 0,  0, 17, 17, 17, 17, 15,  0}, /* u */
    { 0,  0, 17, 17, 10, 10,  4,  0}, /* v */  { 0,  0, 17, 21, 21, 21, 10,  0}, /* w */
    { 0,  0, 17, 10,  4, 10, 17,  0}, /* x */  { 0,  0, 17, 17, 17, 15,  1, 14}, /* y */
    { 0,  0, 31,  2,  4,  8, 31,  0}, /* z */  { 3,  4,  4,  8,  4,  4,  3,  0}, /* { */
    { 4,  4,  4,  4,  4,  4,  4,  4}, /* | */  {24,  4,  4,  2,  4,  4, 24,  0}, /* } */
    { 0,  0,  8, 21,  2,  0,  0,  0}, /* ~ */
};
/* clang-format on */

static bool has_glyph(uint32_t code_point)
{
    return code_point >= FIRST_GLYPH && code_point <= LAST_GLYPH;
}

bool label_is_drawable(const char *text)
{
    while (has_glyph((uint8_t)*text))
        text++;
    return !*text;
}

/* Takes one character, or one byte that is not UTF-8, from text that has `*left` bytes. */
static const uint8_t *take_glyph(const char **text, size_t *left)
{
    uint32_t code_point;
    size_t length = utf8_decode(*text, *left, &code_point);
    bool printable = length == 1 && has_glyph(code_point);
    length = MAX(length, 1);
    *text += length;
    *left -= length;
    return GLYPHS[(printable ? code_point : '?') - FIRST_GLYPH];
}

static void draw_glyph(struct image *image, int x, int y, const uint8_t *glyph, uint8_t scale,
                       struct rgba colour)
{
    for (int row = 0; row < GLYPH_ROWS; row++) {
        for (int column = 0; column < GLYPH_WIDTH; column++) {
            if (glyph[row] >> (GLYPH_WIDTH - 1 - column) & 1)
                image_fill_box(image, x + column * scale, y + (row + 1) * scale, scale, scale,
                               colour);
        }
    }
}

void image_draw_label(struct image *image, int x, int y, const char *text, uint8_t scale,
                      struct rgba colour)
{
    if (y >= (int)image->height)
        return;
    for (size_t left = strlen(text); left && x < (int)image->width; x += LABEL_ADVANCE * scale)
        draw_glyph(image, x, y, take_glyph(&text, &left), scale, colour);
}

size_t label_width(const char *text, uint8_t scale)
{
    size_t width = 0;
    for (size_t left = strlen(text); left; width += (size_t)LABEL_ADVANCE * scale)
        take_glyph(&text, &left);
    return width;
}
