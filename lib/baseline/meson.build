baseline_dep = base_dep
