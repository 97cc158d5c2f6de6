report_dep = base_dep
