#include "growth/inputs.h"

#include "core/files.h"
#include "core/json_write.h"
#include "core/output.h"
#include "package_files.h"

#include <math.h>

/* One file after another is built in `text`, and saved below the folder. */
struct writer {
    struct arena arena;
    const char *folder;
    struct text text;
};

static PRINTF_LIKE(2, 3) void save(struct writer *writer, const char *format, ...)
{
    struct text name = {.arena = &writer->arena};
    va_list arguments;
    va_start(arguments, format);
    text_add_list(&name, format, arguments);
    va_end(arguments);
    output_file(writer->arena.job, path_join(&writer->arena, writer->folder, text_string(&name)),
                writer->text.bytes, writer->text.length);
    outputs_commit(writer->arena.job);
    arena_clear(&writer->arena);
    writer->text = (struct text){.arena = &writer->arena};
}

static void add_catalog(struct text *text, const struct recipe *recipe)
{
    text_add(text,
             "{\"schema\":1,\"kind\":\"bem-character-catalog\",\"character_id\":\"shape%u\","
             "\"world_resource\":\"shape%u_world\",\"ui_resource\":\"shape%u_ui\",\"components\":{",
             recipe->number, recipe->number, recipe->number);
    for (uint32_t c = 0; c < recipe->components; c++) {
        text_add(text, "%s\"%u\":{\"mesh_name\":\"part%u\",\"original_index_count\":3,",
                 c ? "," : "", c, c);
        text_add(text, "\"materials\":[\"M\"],\"material_textures\":[[");
        for (uint32_t i = 0; i < recipe->textures; i++)
            text_add(text, "%s\"T%u\"", i ? "," : "", i);
        text_add(text, "]],\"bone_names\":[");
        for (uint32_t i = 0; i < recipe->bones; i++)
            text_add(text, "%s\"Bone%u\"", i ? "," : "", i);
        text_add(text, "]}");
    }
    text_add(text, "}}");
}

static void write_lines(struct writer *writer, const char *name, const char *first,
                        const char *pair, uint32_t count)
{
    text_add(&writer->text, "%s", first);
    for (uint32_t i = 0; i < count; i += 2)
        text_add(&writer->text, "%s", pair);
    save(writer, "%s", name);
}

void write_package_inputs(struct bench *bench, const char *folder, const uint32_t *sizes)
{
    struct writer writer = {{.job = bench->job}, folder, {.arena = &writer.arena}};
    struct recipe recipe = {.components = sizes[COMPONENTS],
                            .variants = sizes[CHOICES],
                            .vertices = sizes[MESH_VERTICES],
                            .bones = sizes[PALETTE],
                            .position_stride = 24,
                            .is_tube = true,
                            .textures = sizes[TEXTURES],
                            .texture_edge = (uint32_t)ceil(sqrt(sizes[TEXELS]) / 4) * 4,
                            .reach = sizes[MESH_VERTICES],
                            .drivers = 1};
    for (uint32_t i = 0; i < sizes[SLIDERS]; i++)
        recipe.deltas[i] = sizes[DELTAS];
    for (; recipe.number < sizes[PACKAGES]; recipe.number++) {
        write_package(bench->job, &recipe,
                      format_string(&writer.arena, "%s/packages/%u.bem", folder, recipe.number));
        add_catalog(&writer.text, &recipe);
        save(&writer, "catalogs/%u.json", recipe.number);
    }
    struct tube_actor rig = {"Bone", recipe.bones, 1, recipe.vertices, 1};
    add_actor_file(&writer.text, &rig);
    save(&writer, "rig.xac");
    add_motion_file(&writer.text, &rig, sizes[KEYS]);
    save(&writer, "sway.xsm");
    cJSON *request = json_new_object(&writer.arena);
    json_add_string(request, "profile", "loader");
    json_add_string(request, "file", path_join(&writer.arena, folder, "packages/0.bem"));
    const char *printed = json_print(&writer.arena, request);
    text_add(&writer.text, "%s", printed ? printed : "");
    save(&writer, "request.json");
    write_lines(&writer, "events.txt", "", "deliver shape0_ui\nunload shape0_ui\n", sizes[EVENTS]);
    write_lines(&writer, "steps.txt", "play d0\n", "tick 0.01\ntick 0.02\n", sizes[EVENTS]);
    write_lines(&writer, "game.log", "",
                "[10:00:05] Target has no selected operation\n[10:00:06] Another module\n",
                sizes[LOG_LINES]);
}

void write_x4_inputs(struct bench *bench, const char *folder, const uint32_t *sizes)
{
    struct writer writer = {{.job = bench->job}, folder, {.arena = &writer.arena}};
    struct text *text = &writer.text;
    struct tube_actor actor = {"Bip01 Link", sizes[BONES], sizes[MESHES], sizes[ACTOR_VERTICES],
                               180};
    for (uint32_t i = 0; i < sizes[ACTORS]; i++) {
        add_actor_file(text, &actor);
        save(&writer, "mod/assets/%u.xac", i);
    }
    add_actor_file(text, &actor);
    save(&writer, "baseline.xac");
    for (uint32_t i = 0; i < sizes[MOTIONS]; i++) {
        add_motion_file(text, &actor, sizes[KEYS]);
        save(&writer, "motions/%u.xsm", i);
    }
    text_add(text, "<content id='tube' name='Tube' version='100'/>");
    save(&writer, "mod/content.xml");
    text_add(text, "<diff><add sel='/materiallibrary'><collection name='tube'>"
                   "<material name='surface0' shader='p1_character'/></collection></add></diff>");
    save(&writer, "mod/libraries/material_library.xml");
    text_add(text, "<diff>");
    for (uint32_t i = 0; i < sizes[ACTORS] * sizes[MACROS]; i++) {
        text_add(text,
                 "<add sel='/macros'><macro name='tube_%u_macro' class='npc'><component "
                 "ref='character_argon_female_01'/><properties><models><model type='torso' "
                 "ref='extensions/tube/assets/%u'/></models></properties></macro></add>",
                 i, i % sizes[ACTORS]);
        text_add(text, "<add sel=\"//*[@name='tube_%u_macro']//model\" type='@tag'>a</add>", i);
    }
    text_add(text, "</diff>");
    save(&writer, "mod/libraries/character_macros.xml");
}
