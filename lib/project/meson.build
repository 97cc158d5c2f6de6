project_dep = base_dep
