analysis_dep = base_dep
