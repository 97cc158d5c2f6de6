#pragma once

namespace journal {

void append(const char *event);

} // namespace journal
