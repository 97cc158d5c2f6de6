extract_dep = base_dep
