/* The packages that both modref-bench and the runner's --bench measure. */
#include "packages/recipe.h"

const struct recipe TEXTURED_RECIPE = {.components = 1,
                                       .variants = 1,
                                       .vertices = 120000,
                                       .bones = 64,
                                       .position_stride = 24,
                                       .textures = 7,
                                       .texture_edge = 8192};

const struct recipe DENSE_RECIPE = {
    .components = 8, .variants = 1, .vertices = 500000, .bones = 64, .position_stride = 24};

const struct recipe LONG_MANIFEST_RECIPE = {
    .components = 10, .variants = 35, .vertices = 8, .bones = 256, .position_stride = 24};

struct recipe driven_recipe(uint32_t vertices, uint32_t first_deltas, uint32_t second_deltas)
{
    return (struct recipe){.components = 1,
                           .variants = 1,
                           .vertices = vertices,
                           .bones = 4,
                           .position_stride = 16,
                           .deltas = {first_deltas, second_deltas},
                           .reach = vertices,
                           .drivers = 1};
}

struct recipe typical_driven_recipe(void)
{
    return driven_recipe(119860, 6358, 1434);
}

struct recipe crowded_driven_recipe(void)
{
    struct recipe crowd = typical_driven_recipe();
    crowd.drivers = 16;
    crowd.material_bindings = 28;
    for (size_t i = 0; i < RECIPE_MAX_CHANNELS; i++)
        crowd.deltas[i] = 500;
    return crowd;
}

struct recipe miniature(struct recipe recipe)
{
    recipe.variants = 1;
    recipe.vertices = MAX(recipe.vertices / 1000, 8);
    recipe.reach /= 1000;
    recipe.texture_edge /= 128;
    for (size_t i = 0; i < RECIPE_MAX_CHANNELS; i++)
        recipe.deltas[i] = (recipe.deltas[i] + 999) / 1000;
    return recipe;
}
