/* Classifies a project's files and folders by their names, and by the marker files in them. */
#ifndef ES_PROJECT_LAYOUT_H
#define ES_PROJECT_LAYOUT_H

#include <stdbool.h>

/* Whether the extension is that of a C++ source file, as opposed to a header. */
bool es_layout_is_source(const char *path);

/* Whether the extension is that of a header, or of a part of one that holds definitions. */
bool es_layout_is_header(const char *path);

/* Whether the extension is that of a part of a header, which is not meant to compile alone. */
bool es_layout_is_header_part(const char *path);

/* Whether the name is that of a test, a benchmark or an example, as `vector_test.cpp` is. */
bool es_layout_is_named_as_test(const char *path);

/* Whether the name is that of a file which says how to build. */
bool es_layout_is_build_file(const char *path);

typedef enum es_folder_role { ES_FOLDER_OWN, ES_FOLDER_TESTS, ES_FOLDER_VENDORED, ES_FOLDER_SAMPLES } es_folder_role;

/* What a folder below the root holds, going by its name and by whether it is a repository of its own. Samples
 * are examples, benchmarks and whatever else uses a library and is not shipped with it. */
es_folder_role es_layout_role(const char *folder);

/* Whether a build system has been configured into `folder`, and the folder holds no project of its own. */
bool es_layout_is_build_folder(const char *folder);

#endif
