patch_needs = [base_dep, ir_dep, cache_dep]
patch_lib = static_library('es_patch', files('edit.c', 'entries.c', 'macros.c', 'patch.c', 'splice.c'), dependencies: patch_needs)
patch_dep = declare_dependency(link_with: patch_lib, dependencies: patch_needs)
