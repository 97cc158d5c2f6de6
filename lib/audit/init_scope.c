#include "audit/init_scope.h"

#include "base/file.h"
#include "project/layout.h"
#include "project/walk.h"

typedef struct survey {
    es_audit *audit;
    bool leaves_out_samples;
    es_map roles; /* by folder */
} survey;

static const char *glob_for(es_arena *arena, const char *folder)
{
    es_buffer glob = {0};

    for (; *folder; folder++) {
        if (strchr("*?[]{},\\", *folder))
            es_buffer_putc(&glob, '\\');
        es_buffer_putc(&glob, *folder);
    }
    es_buffer_puts(&glob, "/**");
    return es_buffer_finish(&glob, arena);
}

static es_folder_role role_of_folder(survey *s, es_name folder)
{
    es_arena *arena = s->audit->arena;
    es_folder_role *role = es_map_get(&s->roles, folder);

    if (role)
        return *role;
    role = es_map_ensure(arena, &s->roles, folder, sizeof *role);
    *role = es_layout_role(es_path_join(arena, s->audit->project.root, folder));
    /* All that is in an include folder is shipped. */
    if (*role == ES_FOLDER_SAMPLES && (!s->leaves_out_samples || strstr(folder, "include/")))
        *role = ES_FOLDER_OWN;
    return *role;
}

/* The role of the outermost folder above `file` that is not the project's own, and its name. */
static es_folder_role role_of(survey *s, const char *file, es_name *folder)
{
    for (const char *slash = strchr(file, '/'); slash && *file != '/'; slash = strchr(slash + 1, '/')) {
        *folder = es_intern_n(file, (size_t)(slash - file));
        es_folder_role role = role_of_folder(s, *folder);

        if (role != ES_FOLDER_OWN)
            return role;
    }
    return ES_FOLDER_OWN;
}

/* A library of headers is compiled only by its tests, so it needs their instantiations. If nothing would be left,
 * nothing is left out. */
static es_scope_globs propose(survey *s, const es_names *files, bool has_own_units, es_names *own)
{
    es_arena *arena = s->audit->arena;
    es_scope_globs scope = {0};
    es_map named = {0};
    es_name folder;

    ES_EACH(file, files) {
        es_folder_role role = role_of(s, *file, &folder);

        if (role == ES_FOLDER_OWN)
            ES_PUSH(arena, own, *file);
        else if (es_map_add(arena, &named, folder))
            ES_PUSH(arena, role == ES_FOLDER_TESTS && has_own_units ? &scope.exclude : &scope.unaudited,
                    glob_for(arena, folder));
    }
    return own->count ? scope : (es_scope_globs){0};
}

bool es_init_scope_of_build(es_audit *audit, es_scope_globs *out, es_error *err)
{
    survey s = {.audit = audit};
    es_selection *everything;
    bool has_own_units = false;
    es_name folder;

    if (!es_selection_make(audit->arena, &audit->project, &audit->commands, &(es_scope_globs){0}, &everything, err))
        return false;
    es_names files = es_walk_listed_files(audit->arena, &audit->project, everything);

    ES_EACH(unit, &audit->commands.units)
        has_own_units |=
            es_selection_lists_file(everything, unit->name) && role_of(&s, unit->name, &folder) == ES_FOLDER_OWN;
    *out = propose(&s, &files, has_own_units, &(es_names){0});
    return true;
}

es_scope_globs es_init_scope_of_headers(es_audit *audit, const es_names *files, es_names *own)
{
    return propose(&(survey){.audit = audit, .leaves_out_samples = true}, files, false, own);
}
