/* Every relative link of the documents leads to a file, and its fragment to a heading there. */
#include "core/files.h"
#include "support/support.h"

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line == '\n');
}

/* The lines of a Markdown file that lie outside fenced code. */
static struct path_list prose_lines(const char *path)
{
    struct path_list lines = {0};
    bool is_fenced = false;
    for (const char *line = read_bytes(path, NULL); *line; line = next_line(line)) {
        if (starts_with(line + strspn(line, " "), "```"))
            is_fenced = !is_fenced;
        else if (!is_fenced)
            path_list_add(&test_job()->arena, &lines,
                          text_of("%.*s", (int)strcspn(line, "\r\n"), line));
    }
    return lines;
}

/* As GitHub makes it: in lower case, with hyphens for spaces and without other punctuation. */
static const char *anchor_of(const char *heading)
{
    struct text anchor = {.arena = &test_job()->arena};
    for (heading += strspn(heading, "# "); *heading; heading++) {
        char c = to_lower(*heading);
        if (c == ' ')
            text_add(&anchor, "-");
        else if ((c >= 'a' && c <= 'z') || is_digit(c) || c == '-' || c == '_' || (c & 0x80))
            text_add(&anchor, "%c", c);
    }
    return text_string(&anchor);
}

static bool has_heading(const char *path, const char *anchor)
{
    struct path_list lines = prose_lines(path);
    for (size_t i = 0; i < lines.paths.count; i++) {
        if (*lines.paths.items[i] == '#' && equal(anchor_of(lines.paths.items[i]), anchor))
            return true;
    }
    return false;
}

static bool leads_somewhere(const char *document, const char *link)
{
    if (strchr(link, ':'))
        return true; /* a URL */
    int length = (int)strcspn(link, "#");
    const char *folder = path_folder(&test_job()->arena, document);
    const char *path = length ? text_of("%s/%.*s", folder, length, link) : document;
    if (file_facts(path).kind == FILE_ABSENT)
        return false;
    return !link[length] || !ends_with(path, ".md") || has_heading(path, link + length + 1);
}

/* The target of a link that starts here, as in [text](target), [label]: target or HTML; or NULL. */
static const char *link_at(const char *text)
{
    static const char *const openings[] = {"](", "]: ", "src=\"", "href=\""};
    for (size_t i = 0; i < COUNT_OF(openings); i++) {
        if (starts_with(text, openings[i])) {
            text += strlen(openings[i]);
            return text_of("%.*s", (int)strcspn(text, ")\" "), text);
        }
    }
    return NULL;
}

static void check_document(struct text *broken, const char *root, const char *name)
{
    const char *path = text_of("%s/%s", root, name);
    struct path_list lines = prose_lines(path);
    bool is_code = false; /* a span of code may go on in the next line of its paragraph */
    for (size_t i = 0; i < lines.paths.count; i++) {
        is_code = is_code && *lines.paths.items[i];
        for (const char *at = lines.paths.items[i]; *at; at++) {
            is_code ^= *at == '`';
            const char *link = is_code ? NULL : link_at(at);
            if (link && !leads_somewhere(path, link))
                text_add(broken, "%s: %s\n", name, link);
        }
    }
}

/* One line for each broken link of a source tree. It is walked, so that no checkout is needed. */
static const char *broken_links(const char *root)
{
    struct arena *arena = &test_job()->arena;
    struct text broken = {.arena = arena};
    struct path_list tops;
    size_t documents = 0;
    cr_assert(folder_names(arena, root, &tops));
    for (size_t i = 0; i < tops.paths.count; i++) {
        const char *top = tops.paths.items[i], *path = path_join(arena, root, top);
        struct path_list files = {0};
        bool is_folder = file_facts(path).kind == FILE_FOLDER;
        if (!is_folder)
            path_list_add(arena, &files, top);
        else if (!equal(top, "build") && !equal(top, ".git"))
            cr_assert(folder_files(arena, path, &files));
        for (size_t k = 0; k < files.paths.count; k++) {
            const char *file = files.paths.items[k];
            if (ends_with(file, ".md")) {
                check_document(&broken, root, is_folder ? path_join(arena, top, file) : file);
                documents++;
            }
        }
    }
    cr_assert_gt(documents, 0);
    return text_string(&broken);
}

Test(docs_links, every_relative_link_leads_somewhere)
{
    const char *broken = broken_links(project_path("."));
    cr_assert_str_empty(broken, "these links lead nowhere:\n%s", broken);
}

Test(docs_links, planted_links_are_caught)
{
    write_text("tree/README.md", "# Top\n[a](docs/page.md#82-the-size) [`b`](docs) [c](#top)\n"
                                 "[d](https://example.org/absent) `[e](in-a-span)`\n"
                                 "```\n[f](in-a-fence)\n```\n"
                                 "![g](absent.png) [h](docs/page.md#absent)\n");
    write_text("tree/build/made.md", "[a](absent.md)\n");
    write_text("tree/docs/page.md", "## 8.2 The `size`\n[a](../README.md) [b](README.md)\n"
                                    "[c]: absent.md\n<img src=\"absent.svg\">");
    cr_assert_str_eq(broken_links(scratch_path("tree")), "README.md: absent.png\n"
                                                         "README.md: docs/page.md#absent\n"
                                                         "docs/page.md: README.md\n"
                                                         "docs/page.md: absent.md\n"
                                                         "docs/page.md: absent.svg\n");
}
