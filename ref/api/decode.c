#include "bem/decode.h"

#include "api/api.h"
#include "core/output.h"
#include "core/text.h"

static void write_buffers(struct job *job, const struct bem_decoded *decoded, const char *folder)
{
    for (uint32_t target = 0; target < decoded->package->target.component_count; target++) {
        const struct bem_decoded_mesh *mesh = bem_decoded_component(decoded, target);
        if (!mesh)
            continue;
        for (uint32_t k = 0; k < BEM_MAX_STREAMS && mesh->streams[k].bytes; k++) {
            output_file(
                job, format_string(&job->arena, "%s/component-%u/stream-%u.bin", folder, target, k),
                mesh->streams[k].bytes, mesh->streams[k].size);
        }
        output_file(job, format_string(&job->arena, "%s/component-%u/indices.bin", folder, target),
                    mesh->indices.bytes, mesh->indices.size);
    }
    outputs_commit(job);
}

modref_report *modref_decode(const modref_input *input, const char *folder,
                             const modref_options *options)
{
    modref_report *report = report_new(options, input->path);
    struct bem_decoded *decoded = report && accept_package(&report->job, input)
                                      ? bem_decode(&report->job.arena, input)
                                      : NULL;
    if (decoded) {
        report->decoded = decoded;
        report->typed = make_typed_selection(&report->job.arena, decoded, input);
        bem_describe_decoded(decoded);
        if (folder && *folder)
            write_buffers(&report->job, decoded, folder);
    }
    return report_finish(report);
}

static const void *hand_out(const struct bem_buffer *buffer, size_t *size)
{
    *size = buffer ? buffer->size : 0;
    return buffer ? buffer->bytes : NULL;
}

const void *modref_decoded_stream(const modref_report *report, uint32_t target, uint32_t stream,
                                  size_t *size)
{
    const struct bem_decoded_mesh *mesh =
        bem_decoded_component(report ? report->decoded : NULL, target);
    return hand_out(mesh && stream < BEM_MAX_STREAMS ? &mesh->streams[stream] : NULL, size);
}

const void *modref_decoded_indices(const modref_report *report, uint32_t target, size_t *size)
{
    const struct bem_decoded_mesh *mesh =
        bem_decoded_component(report ? report->decoded : NULL, target);
    return hand_out(mesh ? &mesh->indices : NULL, size);
}
