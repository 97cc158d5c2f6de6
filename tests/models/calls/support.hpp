// The user's classes in support.txt.
#pragma once

struct Nested : std::nested_exception {};
