#pragma once

#include <map>
#include <string>

namespace shop {

class Catalog {
public:
    void stock(const std::string &item, long cents);
    long price_of(const std::string &item) const;

private:
    std::map<std::string, long> prices_;
    mutable long lookups_ = 0;
};

} // namespace shop
