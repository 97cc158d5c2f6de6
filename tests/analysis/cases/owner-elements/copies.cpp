// Owners that are filled in a loop from another container own nothing of that one.
#include "prelude.hpp"
#include <map>
#include <memory>
#include <string>
#include <vector>

struct Shape {
    int corners = 0;
};

struct Registry {
    std::map<std::string, std::unique_ptr<Shape>> shapes;

    Registry(const Registry &other) { // expect: Strong keys_are_copied
        for (const auto &entry : other.shapes) shapes[entry.first] = std::make_unique<Shape>(*entry.second);
    }
};

struct Labelled {
    int *label;
    std::unique_ptr<Shape> shape;
};

void label_all(const std::vector<int *> &labels, int &total) { // expect: Basic pointer_beside_owner
    std::vector<Labelled> all;
    ++total;
    for (int *label : labels) all.push_back({label, std::make_unique<Shape>()});
    may_throw();
}
