/* The printing half of core/json_write.h. cJSON would hold the whole text outside the memory limit,
 * and let through bytes that a terminal acts on. */
#include "core/json.h"
#include "core/json_write.h"
#include "core/text.h"

#include <float.h>
#include <math.h>

bool json_flush(struct json_printer *printer)
{
    printer->failed =
        printer->failed || !printer->write(printer->user, printer->buffer, printer->used);
    printer->used = 0;
    return !printer->failed;
}

static void put_bytes(struct json_printer *printer, const char *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        if (printer->used == sizeof printer->buffer)
            json_flush(printer);
        printer->buffer[printer->used++] = bytes[i];
    }
}

void json_put_text(struct json_printer *printer, const char *text)
{
    put_bytes(printer, text, strlen(text));
}

static void put_escape(struct json_printer *printer, uint32_t code_point)
{
    static const char characters[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    const char *known = code_point < 0x80 ? strchr(characters, (int)code_point) : NULL;
    char escape[NUMBER_SIZE];
    if (known)
        snprintf(escape, sizeof escape, "\\%c", letters[known - characters]);
    else
        snprintf(escape, sizeof escape, "\\u%04" PRIx32, code_point);
    json_put_text(printer, escape);
}

void json_put_string(struct json_printer *printer, const char *string)
{
    if (!string) {
        json_put_text(printer, "null");
        return;
    }
    json_put_text(printer, "\"");
    for (const char *end = string + strlen(string); string < end;) {
        uint32_t code;
        size_t length = utf8_decode(string, (size_t)(end - string), &code);
        bool is_control = code < ' ' || (code >= 0x7F && code <= 0x9F);
        if (!length || is_control || code == '"' || code == '\\')
            put_escape(printer, length ? code : 0xFFFD);
        else
            put_bytes(printer, string, length);
        string += MAX(length, 1);
    }
    json_put_text(printer, "\"");
}

/* Fifteen digits hide the noise of arithmetic, so 0.1 + 0.2 is 0.3. */
void json_put_number(struct json_printer *printer, double value)
{
    char digits[REAL_SIZE] = "null";
    if (isfinite(value)) {
        double read;
        format_significant(digits, value, DBL_DIG);
        scan_number(digits, strlen(digits), &read);
        if (!isfinite(read) || fabs(read - value) > fmax(fabs(read), fabs(value)) * DBL_EPSILON)
            format_significant(digits, value, DBL_DECIMAL_DIG);
    }
    json_put_text(printer, digits);
}

static void put_vectors(struct json_printer *printer, const float *vectors, size_t count)
{
    json_put_text(printer, "[");
    for (size_t i = 0; i < count && !printer->failed; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            json_put_text(printer, axis ? "," : i ? ",[" : "[");
            json_put_number(printer, json_f32_as_printed(vectors[3 * i + axis]));
        }
        json_put_text(printer, "]");
    }
    json_put_text(printer, "]");
}

static void break_line(struct json_printer *printer, unsigned depth)
{
    if (!printer->indents)
        return;
    json_put_text(printer, "\n");
    while (depth--)
        json_put_text(printer, "\t");
}

static void put_value(struct json_printer *printer, const cJSON *json, unsigned depth);

static void put_object(struct json_printer *printer, const cJSON *object, unsigned depth)
{
    json_put_text(printer, "{");
    for (const cJSON *item = object->child; item; item = item->next) {
        break_line(printer, depth + 1);
        json_put_string(printer, item->string);
        json_put_text(printer, printer->indents ? ":\t" : ":");
        put_value(printer, item, depth + 1);
        json_put_text(printer, item->next ? "," : "");
    }
    break_line(printer, depth);
    json_put_text(printer, "}");
}

static void put_array(struct json_printer *printer, const cJSON *array, unsigned depth)
{
    json_put_text(printer, "[");
    for (const cJSON *item = array->child; item; item = item->next) {
        put_value(printer, item, depth + 1);
        json_put_text(printer, !item->next ? "" : printer->indents ? ", " : ",");
    }
    json_put_text(printer, "]");
}

static void put_value(struct json_printer *printer, const cJSON *json, unsigned depth)
{
    size_t count;
    const float *vectors = json_vectors(json, &count);
    if (vectors)
        put_vectors(printer, vectors, count);
    else if (cJSON_IsObject(json))
        put_object(printer, json, depth);
    else if (cJSON_IsArray(json))
        put_array(printer, json, depth);
    else if (cJSON_IsNumber(json) && json_spelling(json))
        json_put_text(printer, json_spelling(json));
    else if (cJSON_IsNumber(json))
        json_put_number(printer, json->valuedouble);
    else if (cJSON_IsBool(json))
        json_put_text(printer, cJSON_IsTrue(json) ? "true" : "false");
    else
        json_put_string(printer, cJSON_GetStringValue(json));
}

void json_put(struct json_printer *printer, const cJSON *json)
{
    put_value(printer, json, 0);
}

struct capture {
    char *text; /* NULL while only measuring */
    uint64_t length;
};

static bool capture_piece(void *user, const char *bytes, size_t size)
{
    struct capture *capture = user;
    if (capture->text)
        memcpy(capture->text + capture->length, bytes, size);
    capture->length += size;
    return true;
}

const char *json_capture(struct arena *arena,
                         void (*put)(struct json_printer *printer, const void *subject),
                         const void *subject)
{
    struct capture capture = {0};
    struct json_printer printer = {.write = capture_piece, .user = &capture};
    put(&printer, subject);
    json_flush(&printer);
    capture = (struct capture){.text = NEW(arena, char, capture.length + 1)};
    if (capture.text) {
        put(&printer, subject);
        json_flush(&printer);
    }
    return capture.text;
}

static void put_line(struct json_printer *printer, const void *json)
{
    json_put(printer, json);
}

static void put_indented(struct json_printer *printer, const void *json)
{
    printer->indents = true;
    json_put(printer, json);
}

const char *json_print(struct arena *arena, const cJSON *json)
{
    return json ? json_capture(arena, put_line, json) : NULL;
}

const char *json_print_indented(struct arena *arena, const cJSON *json)
{
    return json ? json_capture(arena, put_indented, json) : NULL;
}
