/* The least-squares similarity between two sets of points, by Horn's method of quaternions. */
#include "scene/diagnosis/survey.h"

enum { SQUARINGS = 40 };

static void square(double m[4][4])
{
    double product[4][4] = {{0}}, trace = 0;
    for (int i = 0; i < 64; i++)
        product[i / 16][i / 4 % 4] += m[i / 16][i % 4] * m[i % 4][i / 4 % 4];
    for (int i = 0; i < 4; i++)
        trace += product[i][i];
    for (int i = 0; i < 16; i++)
        m[i / 4][i % 4] = trace > 0 ? product[i / 4][i % 4] / trace : 0;
}

/* The best turn is the eigenvector of the largest eigenvalue of Horn's matrix. `bound` is at least
 * the size of any of them: added to all, it makes that one the largest in size too, and so the one
 * that squaring leaves. `x`, `y` and `z` sum the targets, each times that coordinate of its source.
 */
static void best_turn(struct vector x, struct vector y, struct vector z, double bound,
                      double turn[4])
{
    double m[4][4] = {{x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
                      {x.y + y.x, y.y - x.x - z.z, y.z + z.y, z.x - x.z},
                      {z.x + x.z, y.z + z.y, z.z - x.x - y.y, x.y - y.x},
                      {y.z - z.y, z.x - x.z, x.y - y.x, x.x + y.y + z.z}};
    for (int i = 0; i < 4; i++)
        m[i][i] += bound;
    for (int i = 0; i < SQUARINGS; i++)
        square(m);
    int row = 3;
    for (int i = 0; i < 3; i++)
        row = m[i][i] > m[row][row] ? i : row;
    for (int i = 0; i < 4; i++)
        turn[i] = m[row][3] < 0 ? -m[row][i] : m[row][i];
    quaternion_normalise(turn);
}

static void measure(struct fit *fit, const struct landmark *landmarks, uint32_t count)
{
    for (const struct landmark *mark = landmarks; mark < landmarks + count; mark++) {
        struct vector before = minus(mark->own, mark->baseline);
        struct vector after = minus(mark->own, transformed(&fit->map, mark->baseline));
        fit->before += dot(before, before);
        fit->after += dot(after, after);
    }
    fit->before = sqrt(fit->before / count);
    fit->after = sqrt(fit->after / count);
}

struct fit fit_landmarks(const struct landmark *landmarks, uint32_t count, bool is_mirrored)
{
    struct vector from = {0}, to = {0}, x = {0}, y = {0}, z = {0};
    double from_spread = 0, to_spread = 0, sign = is_mirrored ? -1 : 1;
    for (const struct landmark *mark = landmarks; mark < landmarks + count; mark++) {
        from = plus(from, scaled(mark->baseline, 1.0 / count));
        to = plus(to, scaled(mark->own, 1.0 / count));
    }
    for (const struct landmark *mark = landmarks; mark < landmarks + count; mark++) {
        struct vector source = minus(mark->baseline, from), target = minus(mark->own, to);
        x = plus(x, scaled(target, sign * source.x));
        y = plus(y, scaled(target, source.y));
        z = plus(z, scaled(target, source.z));
        from_spread += dot(source, source);
        to_spread += dot(target, target);
    }
    struct fit fit = {.scale = from_spread > 0 ? sqrt(to_spread / from_spread) : 1,
                      .is_mirrored = is_mirrored};
    struct transform map = IDENTITY_TRANSFORM;
    best_turn(x, y, z, sqrt(from_spread * to_spread), map.rotation);
    memcpy(map.scale, (double[]){sign * fit.scale, fit.scale, fit.scale}, sizeof map.scale);
    fit.map = transform_matrix(&map);
    struct vector shift = minus(to, transformed(&fit.map, from));
    fit.map.at[0][3] = shift.x;
    fit.map.at[1][3] = shift.y;
    fit.map.at[2][3] = shift.z;
    fit.axis = unit((struct vector){map.rotation[0], map.rotation[1], map.rotation[2]});
    fit.degrees = rounded(2 * acos(fmin(map.rotation[3], 1)) * DEGREES_IN_A_RADIAN, 1);
    measure(&fit, landmarks, count);
    return fit;
}

struct fit fit_stretch(const struct landmark *landmarks, uint32_t count)
{
    static const struct vector axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    struct fit fit = {.scale = 1, .map = IDENTITY_MATRIX};
    for (int i = 0; i < 3; i++) {
        double from = 0, to = 0, spread = 0, product = 0;
        for (const struct landmark *mark = landmarks; mark < landmarks + count; mark++) {
            from += dot(mark->baseline, axes[i]) / count;
            to += dot(mark->own, axes[i]) / count;
        }
        for (const struct landmark *mark = landmarks; mark < landmarks + count; mark++) {
            double source = dot(mark->baseline, axes[i]) - from;
            spread += source * source;
            product += source * (dot(mark->own, axes[i]) - to);
        }
        double scale = fit.map.at[i][i] = spread > 0 ? product / spread : 1;
        fit.map.at[i][3] = to - scale * from;
        if (fabs(scale - 1) > fabs(fit.scale - 1)) {
            fit.scale = scale;
            fit.axis = axes[i];
        }
    }
    measure(&fit, landmarks, count);
    return fit;
}
