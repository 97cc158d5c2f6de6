struct Error {};
void unknown();
void quiet() noexcept;
void adopt(int *);
int depth;

void leak() { int *p = new int; unknown(); delete p; } // reported
void counter() { ++depth; unknown(); --depth; } // reported

void calls_the_culprit() { leak(); }
void cannot_throw() { int *p = new int; quiet(); delete p; }
void hands_over() { adopt(new int); }
void is_none(int n) { ++depth; unknown(); if (n) throw Error(); --depth; }
