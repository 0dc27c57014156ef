/* The camera and the frame. */
#include "viewer/raster/view_space.h"

#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)
#define FRAMING_FIELD_OF_VIEW 32.0

struct camera camera_framing(const float low[3], const float high[3], double least_height)
{
    struct camera camera = {.distance = 2 * fmax((double)high[1] - low[1], least_height),
                            .field_of_view = FRAMING_FIELD_OF_VIEW};
    for (int axis = 0; axis < 3; axis++)
        camera.target[axis] = mix(low[axis], high[axis], 0.5);
    return camera;
}

bool canvas_create(struct canvas *canvas, struct arena *arena, uint32_t width, uint32_t height)
{
    *canvas = (struct canvas){.nearness = NEW(arena, float, (uint64_t)width *height)};
    return canvas->nearness && image_create(&canvas->image, arena, width, height);
}

void canvas_begin(struct canvas *canvas, const struct camera *camera, struct rgba background)
{
    struct image *image = &canvas->image;
    image_fill(image, background);
    memset(canvas->nearness, 0, (size_t)image->width * image->height * sizeof(float));
    canvas->pixels_left = (uint64_t)MOST_LAYERS * image->width * image->height;
    canvas->is_cut_short = false;

    double azimuth = camera->azimuth * RADIANS_PER_DEGREE;
    double elevation = camera->elevation * RADIANS_PER_DEGREE;
    double sin_az = sin(azimuth), cos_az = cos(azimuth);
    double sin_el = sin(elevation), cos_el = cos(elevation);
    /* Left-handed: right x up = forward. Seen from +Z, +X is on the left. */
    const double right[3] = {-cos_az, 0, sin_az};
    const double up[3] = {-sin_az * sin_el, cos_el, -cos_az * sin_el};
    const double forward[3] = {-sin_az * cos_el, -sin_el, -cos_az * cos_el};
    for (int axis = 0; axis < 3; axis++) {
        canvas->right[axis] = right[axis];
        canvas->up[axis] = up[axis];
        canvas->forward[axis] = forward[axis];
        canvas->eye[axis] = camera->target[axis] - camera->distance * forward[axis];
    }
    /* With a distance of NaN no point is in view. */
    canvas->distance = camera->distance > 0 ? camera->distance : (double)NAN;
    canvas->focal_length =
        image->height / 2.0 / tan(camera->field_of_view / 2 * RADIANS_PER_DEGREE);
}

static double along(const double axis[3], double x, double y, double z)
{
    return axis[0] * x + axis[1] * y + axis[2] * z;
}

static struct view_vector turn(const struct canvas *canvas, double x, double y, double z)
{
    return (struct view_vector){along(canvas->right, x, y, z), along(canvas->up, x, y, z),
                                along(canvas->forward, x, y, z)};
}

bool view_point(const struct canvas *canvas, const float point[3], struct view_vector *seen)
{
    const double *eye = canvas->eye;
    *seen = turn(canvas, point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]);
    return isfinite(seen->x + seen->y + seen->z + canvas->distance);
}

struct view_vector view_direction(const struct canvas *canvas, const float direction[3])
{
    return turn(canvas, direction[0], direction[1], direction[2]);
}

struct view_vector cut_at_near_plane(const struct canvas *canvas, struct view_vector hidden,
                                     struct view_vector visible, double *share)
{
    *share = (near_plane(canvas) - hidden.z) / (visible.z - hidden.z);
    return (struct view_vector){mix(hidden.x, visible.x, *share), mix(hidden.y, visible.y, *share),
                                near_plane(canvas)};
}

struct screen_point project(const struct canvas *canvas, struct view_vector point)
{
    double scale = canvas->focal_length / point.z;
    return (struct screen_point){canvas->image.width / 2.0 + point.x * scale,
                                 canvas->image.height / 2.0 - point.y * scale};
}
