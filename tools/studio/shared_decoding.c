/* Most of a package is textures, which a command decodes only to see that it can. The page shares
 * that work between workers, and does it once: a browser refuses to read a file that has changed
 * since. The linker puts this in the place of run_scan. */
#include "bem/content/content.h"
#include "studio/studio.h"

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names */
void __real_run_scan(struct scan *scan, struct bem_container *container, uint32_t id);
void __wrap_run_scan(struct scan *scan, struct bem_container *container, uint32_t id);

void __wrap_run_scan(struct scan *scan, struct bem_container *container, uint32_t id)
{
    struct bem_payload *payload = &container->payloads[id];
    double middle = (double)payload->offset + (double)payload->stored.size / 2;
    payload->has_decoded |= !studio_has_to_decode(middle);
    __real_run_scan(scan, container, id);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
