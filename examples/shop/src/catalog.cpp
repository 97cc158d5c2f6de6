#include "shop/catalog.hpp"

#include <stdexcept>

namespace shop {

// Strong: it checks first, and one insertion either happens or does not.
void Catalog::stock(const std::string &item, long cents)
{
    if (cents < 0)
        throw std::invalid_argument("a price cannot be negative");
    prices_.emplace(item, cents);
}

// Strong: it only reads. The configuration says that the counter is not observable.
long Catalog::price_of(const std::string &item) const
{
    ++lookups_;
    auto found = prices_.find(item);
    if (found == prices_.end())
        throw std::out_of_range("no such item: " + item);
    return found->second;
}

} // namespace shop
