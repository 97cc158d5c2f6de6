// An invariant names fields, so an update that ends in another object is taken on trust.
#include "prelude.hpp"

struct Account { int debit, credit; };
void one_object(Account &a) { ++a.debit; ++a.credit; may_throw(); } // expect: Basic one_object
void two_objects(Account &a, Account &b) { ++a.debit; ++b.credit; may_throw(); } // expect: Basic two_objects assumed
