// A short name for files.txt.
#pragma once

namespace fs = std::filesystem;
