# Both hooks only check. pre-commit sets unstaged changes aside while a hook runs, so a rename would
# miss them and leave broken code when they come back.

- id: namelint
  name: namelint
  description: Check the names in C, C++ and Python. Builds namelint from this repository.
  language: python
  entry: namelint check
  args: ["--"] # A file's name may start with a dash.
  types_or: [c, c++, python, pyi, cython]
  require_serial: true # namelint uses every core itself.
  minimum_pre_commit_version: "2.9.2"

- id: namelint-system
  name: namelint
  description: Check the names in C, C++ and Python. Uses the namelint on PATH.
  language: system
  entry: namelint check
  args: ["--"]
  types_or: [c, c++, python, pyi, cython]
  require_serial: true
  minimum_pre_commit_version: "2.9.2"
