cache_dep = base_dep
