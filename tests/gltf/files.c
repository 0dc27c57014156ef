/* The files beside a glTF rig, and its pictures. */
#include "core/files.h"
#include "gltf/fixtures.h"

#include <png.h>
#include <unistd.h>

/* One triangle that has the picture, and a second picture that nothing shows. */
static const char *textured_rig(const char *image)
{
    return write_gltf(text_of(
        CORNER_ACCESSORS ",'nodes':[{'name':'strip_lod0','mesh':0}],"
                         "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},"
                         "'material':0}]}],'materials':[{'doubleSided':true,"
                         "'pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
                         "'textures':[{'source':0}],'images':[%s,{'uri':'unused.png'}]",
        image));
}

static void write_green_png(const char *relative)
{
    png_image png = {
        .version = PNG_IMAGE_VERSION, .width = 1, .height = 1, .format = PNG_FORMAT_RGB};
    cr_assert(png_image_write_to_file(&png, write_text(relative, ""), 0, "\0\xFF\0", 0, NULL));
}

static struct outcome render(const char *rig)
{
    return run_modref("render", KEEPING_PACKAGE, "--rig", rig, "-o", "sheet.png", "--force");
}

static size_t green_pixels(void)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&png, scratch_path("sheet.png")));
    png.format = PNG_FORMAT_RGB;
    size_t size = 3 * (size_t)png.width * png.height, count = 0;
    uint8_t *pixels = NEW(&test_job()->arena, uint8_t, size);
    cr_assert(png_image_finish_read(&png, NULL, pixels, 0, NULL));
    for (size_t i = 0; i < size; i += 3)
        count += pixels[i] < 12 && pixels[i + 1] > 60 && pixels[i + 2] < 12;
    return count;
}

static void expect_missing_picture(const char *image, const char *why)
{
    struct outcome outcome = render(textured_rig(image));
    cr_expect(outcome.status < 2 && (strstr(outcome.out, why) || strstr(outcome.err, why)),
              "exit %d without \"%s\": %s%s", outcome.status, why, outcome.out, outcome.err);
    cr_expect_eq(green_pixels(), 0);
}

Test(gltf_files, a_png_is_drawn)
{
    write_green_png("rig/贴图 1.png");
    cr_assert_lt(render(textured_rig("{'uri':'%E8%B4%B4图%201.PNG'}")).status, 2);
    cr_expect_gt(green_pixels(), 1000);
}

#ifdef MODREF_WITH_JPEG
Test(gltf_files, a_jpeg_is_drawn_unless_it_is_damaged)
{
    const char *path = write_text("rig/green.jpg", "");
    const char *script = "import sys; from PIL import Image; "
                         "Image.new('RGB', (64, 64), (0, 255, 0)).save(sys.argv[1])";
    if (run_program("/usr/bin/python3", "-c", script, path).status != 0)
        cr_skip_test("Pillow is absent");
    cr_assert_lt(render(textured_rig("{'uri':'green.jpg'}")).status, 2);
    cr_expect_gt(green_pixels(), 1000);
    cr_assert_eq(truncate(path, (off_t)file_facts(path).size - 20), 0);
    expect_missing_picture("{'uri':'green.jpg'}", "the JPEG is damaged");
}
#endif

Test(gltf_files, a_picture_that_cannot_be_had_costs_only_itself)
{
    write_green_png("private.png");
    write_text("rig/cut.png", "\x89PNG\r\n\x1a\n");
    cr_assert_eq(symlink("../private.png", scratch_path("rig/link.png")), 0);
    expect_missing_picture("{'uri':'../private.png'}", "outside the rig's folder");
    expect_missing_picture("{'uri':'link.png'}", "outside the rig's folder");
    expect_missing_picture("{'uri':'absent.png'}", "no such file");
    expect_missing_picture("{'uri':'cut.png'}", "the PNG is damaged");
    expect_missing_picture("{'bufferView':0}", "no PNG or JPEG");
}

Test(gltf_files, no_link_leads_a_buffer_out_of_the_folder)
{
    static const char *const ways_out[] = {"link.bin", "up/private.bin", "sibling.bin"};
    write_text("private.bin", "1");
    write_text("rig-private/other.bin", "1");
    write_text("rig/inner/data.bin", "1");
    cr_assert_eq(symlink("../private.bin", scratch_path("rig/link.bin")), 0);
    cr_assert_eq(symlink("..", scratch_path("rig/up")), 0);
    cr_assert_eq(symlink("../rig-private/other.bin", scratch_path("rig/sibling.bin")), 0);
    cr_assert_eq(symlink("inner/data.bin", scratch_path("rig/inside.bin")), 0);
    for (size_t i = 0; i < COUNT_OF(ways_out); i++) {
        const char *rig =
            write_gltf(text_of("'buffers':[{'uri':'%s','byteLength':1}]", ways_out[i]));
        expect_refusal(run_modref("pose", KEEPING_PACKAGE, "--rig", rig), "outside the rig's");
    }
    posed(KEEPING_PACKAGE, "--rig", write_gltf("'buffers':[{'uri':'inside.bin','byteLength':1}]"));
}

Test(gltf_files, no_output_replaces_a_file_that_the_rig_names)
{
    static const char *const inputs[] = {"rig/rig.gltf", "rig/rig.bin", "rig/shown.png",
                                         "rig/unused.png"};
    write_green_png("rig/shown.png");
    write_green_png("rig/unused.png");
    const char *rig = textured_rig("{'uri':'shown.png'}");
    for (size_t i = 0; i < COUNT_OF(inputs); i++) {
        uint64_t size = file_facts(scratch_path(inputs[i])).size;
        expect_refusal(run_modref("render", KEEPING_PACKAGE, "--rig", rig, "-o", inputs[i]),
                       "input");
        cr_expect_eq(file_facts(scratch_path(inputs[i])).size, size);
    }
}
