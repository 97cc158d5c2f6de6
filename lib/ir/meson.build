ir_dep = base_dep
