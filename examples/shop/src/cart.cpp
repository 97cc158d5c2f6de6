#include "shop/cart.hpp"

#include "journal.hpp"

namespace shop {

// NoThrow: an empty vector allocates nothing.
Cart::Cart(const Catalog &catalog) : catalog_(catalog) {}

// Basic: when the catalog lacks the item, it is in the cart already, for free.
void Cart::add(const std::string &item)
{
    items_.push_back(item);
    total_ += catalog_.price_of(item);
}

// Strong: the same steps, with all that can throw ahead of the first change.
void Cart::add_or_keep(const std::string &item)
{
    long price = catalog_.price_of(item);
    items_.push_back(item);
    total_ += price;
}

// Strong: `add` is only Basic, but here it works on a local.
void Cart::replace(const std::vector<std::string> &items)
{
    Cart next(catalog_);
    for (const std::string &item : items)
        next.add(item);
    items_.swap(next.items_);
    total_ = next.total_;
}

// NoThrow: the configuration vouches for the journal.
void Cart::clear()
{
    items_.clear();
    total_ = 0;
    journal::append("cart cleared");
}

// NoThrow: it has no throw point.
long Cart::total() const
{
    return total_;
}

} // namespace shop
