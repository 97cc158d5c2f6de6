void fail(int n) { if (n) throw n; }
namespace tool { int main(int count) { fail(count); return 0; } }
int main(int count, char **) { fail(count); } // reported
