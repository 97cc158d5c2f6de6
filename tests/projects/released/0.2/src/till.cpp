#include "till.h"
int counted;
void twice(int n) { int *a = new int(n); fail(n); delete a; int *b = new int(n); fail(n + 1); delete b; }
void twice_as_debt(int n) { int *a = new int(n); fail(n); delete a; int *b = new int(n); fail(n + 1); delete b; }
void through_header(int n) { hold(n); }
void through_header_as_debt(int n) { hold(n); twice_as_debt(n); }
void count(int n) { counted++; fail(n); }
void notify_all() { notify(); }
void caller(int n) { twice(n); through_header(n); }
