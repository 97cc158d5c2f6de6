front_dep = base_dep
