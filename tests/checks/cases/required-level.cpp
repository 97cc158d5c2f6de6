int stock;
void notify();

namespace strong {
void checks_first(int n) { if (n < 0) throw n; stock = n; }
void exceeds(int n) { stock = n; }
void checks_last(int n) { stock = n; if (n < 0) throw n; } // reported
void calls_unknown() { notify(); } // reported
}

void is_not_matched(int n) { stock = n; if (n < 0) throw n; }
