/* Figures as XAC and XSM files (spec/emfx.md), with the chunks that X4 is reported to use and the
 * habits of real exporters: garbage in the padding, and the two lengths that lie. */
#include "builder/scratch.h"
#include "figure.h"

#include <float.h>
#include <math.h>
#include <string.h>

typedef struct {
    bytes data;
    byte_order order;
} writer;

static void write_uint(writer *w, uint64_t value, size_t width)
{
    for (size_t i = 0; i < width; i++)
        put_u8(&w->data, value >> 8 * (w->order == BIG_END ? width - 1 - i : i));
}

static void write_u32(writer *w, uint64_t value)
{
    write_uint(w, value, 4);
}

static void write_floats(writer *w, size_t count, const double *values)
{
    for (size_t i = 0; i < count; i++) {
        /* Rounding noise of the sine would differ between maths libraries. */
        float single = fabs(values[i]) < 1e-9 ? 0 : (float)values[i];
        uint32_t bits;
        memcpy(&bits, &single, sizeof bits);
        write_u32(w, bits);
    }
}

static void write_f32(writer *w, double value)
{
    write_floats(w, 1, &value);
}

static void write_vec3(writer *w, vec3 v)
{
    write_floats(w, 3, (double[]){v.x, v.y, v.z});
}

static void write_quat(writer *w, quat q, bool packed)
{
    const double parts[] = {q.x, q.y, q.z, q.w};
    for (size_t i = 0; packed && i < 4; i++)
        write_uint(w, (uint64_t)lround(parts[i] * 32767), 2);
    if (!packed)
        write_floats(w, 4, parts);
}

static void write_string(writer *w, const char *text)
{
    write_u32(w, strlen(text));
    put_text(&w->data, text);
}

static void write_padding(writer *w, size_t size)
{
    write_uint(w, 0xCDCDCDCD, size);
}

static writer begin_file(const char *magic, byte_order order)
{
    writer w = {.order = order};
    put_text(&w.data, magic);
    put(&w.data, (uint8_t[]){1, 0, order == BIG_END, 1}, 4);
    return w;
}

/* Gives the start of the body, for end_chunk. */
static size_t begin_chunk(writer *w, unsigned type, unsigned version)
{
    write_u32(w, type);
    write_u32(w, 0);
    write_u32(w, version);
    return w->data.size;
}

static void declare_length(writer *w, size_t body, size_t length)
{
    writer field = {.order = w->order};
    write_u32(&field, length);
    memcpy(w->data.data + body - 8, field.data.data, 4);
}

static void end_chunk(writer *w, size_t body)
{
    declare_length(w, body, w->data.size - body);
}

static void write_exporter_version(writer *w)
{
    put_notation(&w->data, "3 9");
    write_padding(w, 2);
}

static void write_info_strings(writer *w)
{
    write_string(w, "modref-cases");
    write_string(w, "");
    write_string(w, "");
    write_string(w, "figure");
}

static void write_actor_info(writer *w)
{
    size_t body = begin_chunk(w, 7, 2);
    write_u32(w, 0);
    write_u32(w, UINT32_MAX);
    write_exporter_version(w);
    write_f32(w, 0);
    write_info_strings(w);
    end_chunk(w, body);
}

static size_t count_children(const figure *f, int parent)
{
    size_t count = 0;
    for (size_t i = 0; i < f->bone_count; i++)
        count += f->bones[i].parent == parent;
    return count;
}

static void write_nodes(writer *w, const figure *f)
{
    size_t body = begin_chunk(w, 11, 1);
    write_u32(w, f->bone_count);
    write_u32(w, count_children(f, NO_BONE));
    for (size_t i = 0; i < f->bone_count; i++) {
        const figure_bone *bone = &f->bones[i];
        write_quat(w, bone->bind.rotation, false);
        write_quat(w, NO_TURN, false);
        write_vec3(w, bone->bind.position);
        write_floats(w, 6, (double[]){1, 1, 1, -1, -1, -1});
        write_uint(w, UINT64_MAX, 8); /* level-of-detail masks */
        write_u32(w, (uint32_t)bone->parent);
        write_u32(w, count_children(f, (int)i));
        put_u8(&w->data, 1);
        write_padding(w, 3);
        for (int k = 0; k < 16; k++) /* the box */
            write_f32(w, k % 2 ? FLT_MAX : -FLT_MAX);
        write_f32(w, 1);
        write_string(w, bone->name);
    }
    end_chunk(w, body);
}

static void write_material(writer *w, const figure *f)
{
    size_t body = begin_chunk(w, 13, 1);
    write_u32(w, 1);
    write_u32(w, 1);
    write_u32(w, 0);
    end_chunk(w, body);

    body = begin_chunk(w, 3, 2);
    for (int i = 0; i < 20; i++) /* colours and four factors */
        write_f32(w, 1);
    put(&w->data, (uint8_t[]){0, 0, 'F', f->texture != NULL}, 4);
    write_string(w, f->material);
    end_chunk(w, body);
    if (f->texture) {
        write_floats(w, 6, (double[]){1, 0, 0, 1, 1, 0});
        put_notation(&w->data, "u16 0 u8 2 0"); /* the diffuse map of material 0 */
        write_string(w, f->texture);
    }
}

static void begin_attribute(writer *w, unsigned type, unsigned size)
{
    write_u32(w, type);
    write_u32(w, size);
    put_notation(&w->data, "0 0");
    write_padding(w, 2);
}

/* Original vertices run backwards, so that a reader cannot take them for the stored ones. */
static void write_mesh(writer *w, const figure *f)
{
    size_t body = begin_chunk(w, 1, 1), count = f->vertex_count;
    const size_t header[] = {(size_t)f->mesh_bone, count, count, f->index_count, 1, 4};
    for (size_t i = 0; i < COUNT_OF(header); i++)
        write_u32(w, header[i]);
    put_u8(&w->data, 0);
    write_padding(w, 3);
    begin_attribute(w, 5, 4);
    for (size_t i = 0; i < count; i++)
        write_u32(w, count - 1 - i);
    begin_attribute(w, 0, 12);
    for (size_t i = 0; i < count; i++)
        write_vec3(w, f->vertices[i].position);
    begin_attribute(w, 1, 12);
    for (size_t i = 0; i < count; i++)
        write_vec3(w, f->vertices[i].normal);
    begin_attribute(w, 3, 8);
    for (size_t i = 0; i < count; i++)
        write_floats(w, 2, (double[]){f->vertices[i].u, f->vertices[i].v});
    write_u32(w, f->index_count);
    write_u32(w, count);
    put_zeros(&w->data, 8); /* material 0, and no list of bones */
    for (size_t i = 0; i < f->index_count; i++)
        write_u32(w, f->indices[i]);
    end_chunk(w, body);
}

static void write_skin(writer *w, const figure *f)
{
    writer influences = {.order = w->order}, ranges = {.order = w->order};
    bool *used = scratch(f->bone_count);
    size_t total = 0, distinct = 0;
    for (size_t i = f->vertex_count; i-- > 0;) {
        const figure_vertex *v = &f->vertices[i];
        size_t first = total;
        for (int k = 0; k < VERTEX_WEIGHTS; k++) {
            if (v->weights[k] == 0)
                continue;
            write_f32(&influences, v->weights[k]);
            write_uint(&influences, (uint16_t)v->bones[k], 2);
            write_padding(&influences, 2);
            distinct += !used[v->bones[k]];
            used[v->bones[k]] = true;
            total++;
        }
        write_u32(&ranges, first);
        write_u32(&ranges, total - first);
    }
    size_t body = begin_chunk(w, 2, 3);
    write_u32(w, (uint32_t)f->mesh_bone);
    write_u32(w, distinct);
    write_u32(w, total);
    put_u8(&w->data, 0);
    write_padding(w, 3);
    put(&w->data, influences.data.data, influences.data.size);
    put(&w->data, ranges.data.data, ranges.data.size);
    end_chunk(w, body);
}

static void write_morph(writer *w, const figure *f)
{
    const double shift[] = {f->morph_shift.x, f->morph_shift.y, f->morph_shift.z};
    double low = fmin(fmin(shift[0], shift[1]), shift[2]) - 1;
    double high = fmax(fmax(shift[0], shift[1]), shift[2]) + 1;
    size_t body = begin_chunk(w, 12, 1);
    write_u32(w, 1);
    write_u32(w, 0);
    write_floats(w, 2, (double[]){0, 1});
    write_u32(w, 0);
    write_u32(w, 1); /* one delta set, no transforms and no phonemes */
    put_zeros(&w->data, 8);
    write_string(w, f->morph);
    write_u32(w, (uint32_t)f->mesh_bone);
    write_floats(w, 2, (double[]){low, high});
    write_u32(w, f->vertex_count);
    for (size_t i = 0; i < 3 * f->vertex_count; i++)
        write_uint(w, (uint64_t)lround((shift[i % 3] - low) / (high - low) * 65535), 2);
    for (size_t i = 0; i < 6 * f->vertex_count; i++)
        put_u8(&w->data, 128); /* normals and tangents barely change */
    for (size_t i = 0; i < f->vertex_count; i++)
        write_u32(w, i);
    end_chunk(w, body);
}

bytes write_xac(const figure *f, byte_order order)
{
    writer w = begin_file("XAC ", order);
    write_actor_info(&w);
    write_nodes(&w, f);
    write_material(&w, f);
    write_mesh(&w, f);
    write_skin(&w, f);
    if (f->morph)
        write_morph(&w, f);
    return w.data;
}

/* The track's bind values are decoys: posing must not use them. */
static void write_track(writer *w, const figure_motion *motion, const figure_track *track,
                        track_form form)
{
    const quat decoy = {0.5, 0.5, 0.5, 0.5};
    size_t positions = track->positions ? motion->key_count : 0;
    size_t rotations = track->rotations ? motion->key_count : 0;
    write_quat(w, track->pose.rotation, form == FORM_C);
    write_quat(w, decoy, form == FORM_C);
    write_quat(w, NO_TURN, form == FORM_C);
    write_quat(w, decoy, form == FORM_C);
    write_vec3(w, track->pose.position);
    write_floats(w, 9, (double[]){1, 1, 1, 7, 7, 7, 7, 7, 7});
    write_u32(w, positions);
    write_u32(w, rotations);
    put_zeros(&w->data, form == FORM_A ? 8 : 12); /* no scale keys, and no error */
    write_string(w, track->name);
    for (size_t i = 0; i < positions; i++) {
        write_vec3(w, track->positions[i]);
        write_f32(w, (double)i / motion->fps);
    }
    for (size_t i = 0; i < rotations; i++) {
        write_quat(w, track->rotations[i], form == FORM_C);
        write_f32(w, (double)i / motion->fps);
    }
}

bytes write_xsm(const figure_motion *motion, track_form form, byte_order order)
{
    writer w = begin_file("XSM ", order);
    size_t body = begin_chunk(&w, 201, form == FORM_A ? 1 : 2);
    if (form != FORM_A)
        write_floats(&w, 2, (double[]){1, 0});
    write_u32(&w, motion->fps);
    write_exporter_version(&w);
    write_info_strings(&w);
    end_chunk(&w, body);

    if (form == FORM_A) {
        for (size_t i = 0; i < motion->track_count; i++) {
            body = begin_chunk(&w, 200, 1);
            write_track(&w, motion, &motion->tracks[i], form);
            end_chunk(&w, body);
        }
        return w.data;
    }
    body = begin_chunk(&w, 202, form == FORM_B ? 1 : 2);
    write_u32(&w, motion->track_count);
    for (size_t i = 0; i < motion->track_count; i++)
        write_track(&w, motion, &motion->tracks[i], form);
    declare_length(&w, body, w.data.size - body + 32 * motion->track_count);
    return w.data;
}
