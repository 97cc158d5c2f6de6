struct Error {};
void unknown();
int depth;
void fail(int n) { if (n) throw Error(); }
void leaky(int n) { int *p = new int; fail(n); delete p; }

void leak(int n) { try { int *p = new int; fail(n); delete p; } catch (...) {} } // reported
void counter(int n) { try { ++depth; fail(n); --depth; } catch (Error &) {} } // reported
void of_callee(int n) { try { leaky(n); } catch (...) {} } // reported

void calls_the_culprit(int n) { leak(n); counter(n); }
void repairs(int n) { int *p = new int; try { fail(n); } catch (...) {} delete p; }
void rebalances(int n) { ++depth; try { fail(n); } catch (Error &) {} --depth; }
void guesses() { try { ++depth; unknown(); --depth; } catch (...) {} }
