/* The versions of libclang that the front end supports. */
#ifndef ES_FRONT_CLANG_VERSION_H
#define ES_FRONT_CLANG_VERSION_H

enum { ES_OLDEST_LIBCLANG = 19 };

#endif
