struct Error {};
void unknown();
void require(bool holds) { if (!holds) throw Error(); }
struct Account {
    int balance, count;
    void late(int n) { count++; if (n < 0) throw Error(); balance = n; } // reported
    void late_helper(int n) { count++; require(n >= 0); } // reported

    void early(int n) { if (n < 0) throw Error(); count++; }
    void depends(int n) { balance += n; if (balance < 0) throw Error(); }
    void no_check() { count++; unknown(); }
    void calls_the_culprit(int n) { late(n); }
};
