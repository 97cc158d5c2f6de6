#define CHECK(test) if (!(test)) __builtin_abort()
int count;
void bumps() { CHECK(++count); } // reported
void reads() { CHECK(count + 1); }
