#pragma once

#include "shop/catalog.hpp"

#include <vector>

namespace shop {

class Cart {
public:
    explicit Cart(const Catalog &catalog);

    void add(const std::string &item);
    void add_or_keep(const std::string &item);
    void replace(const std::vector<std::string> &items);
    void clear();
    long total() const;

private:
    const Catalog &catalog_;
    std::vector<std::string> items_;
    long total_ = 0;
};

} // namespace shop
