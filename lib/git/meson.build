git_needs = [base_dep]
git_lib = static_library('es_git', files('checkout.c', 'git.c', 'index.c', 'run.c', 'tracked.c'), dependencies: git_needs)
git_dep = declare_dependency(link_with: git_lib, dependencies: git_needs)
