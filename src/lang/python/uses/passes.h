/* The passes of a load for a rename, in the order in which they run. Each has a file of its own. */
#pragma once

#include "lang/python/uses/resolver.h"

/* The modules that write pickles. */
#define NL_PY_PICKLERS "pickle cPickle _pickle dill cloudpickle joblib shelve torch jsonpickle yaml"

/* assets.c: lists the templates, settings and pickles that may spell a wanted name. */
void nl_py_find_assets(NlPyResolver *resolver);
/* reach.c: loads the modules that can bear on the wanted names. */
void nl_py_load_reach(NlPyResolver *resolver);
/* survey.c: notes how each spelling is used in the modules that were loaded since its last run. */
void nl_py_survey(NlPyResolver *resolver);
/* records.c: notes the fields of outside code's records. */
void nl_py_note_records(NlPyResolver *resolver);
/* references.c: names, imports, attributes and keywords in code. */
void nl_py_resolve_references(NlPyResolver *resolver);
/* testing.c: what test runners find by name. */
void nl_py_follow_tests(NlPyResolver *resolver);
/* paths.c: dotted names in strings and in packaging files. */
void nl_py_follow_paths(NlPyResolver *resolver);
/* strings.c: other strings, comments and docstrings. */
void nl_py_resolve_strings(NlPyResolver *resolver);
/* assets.c: what those files use. */
void nl_py_pin_assets(NlPyResolver *resolver);
/* selectors.c: what globs, and the settings of pytest and setuptools, pick by name. */
void nl_py_pin_selected(NlPyResolver *resolver);
/* reflection.c: names that are looked up by text that is no literal. */
void nl_py_pin_reflection(NlPyResolver *resolver);
/* pieces.c: names that are joined from pieces elsewhere, or that a `__getattr__` takes apart. */
void nl_py_pin_pieces(NlPyResolver *resolver);
/* splats.c: parameters that a dictionary may fill. */
void nl_py_pin_splats(NlPyResolver *resolver);
/* data.c: names that the program reads as data. */
void nl_py_pin_what_is_read(NlPyResolver *resolver);
/* signatures.c: parameters whose names the program reads. */
void nl_py_pin_signatures(NlPyResolver *resolver);
/* frames.c: locals and functions whose names a frame tells. */
void nl_py_pin_frames(NlPyResolver *resolver);
/* enumerations.c: members that are looked up or stored by name. */
void nl_py_pin_enumerations(NlPyResolver *resolver);
/* registries.c: functions and classes that are filed under their names. */
void nl_py_pin_registries(NlPyResolver *resolver);
/* visitors.c: methods that are found by a respelling of a class's name, and those classes. */
void nl_py_pin_visitors(NlPyResolver *resolver);
/* handlers.c: functions whose names are part of their handlers'. */
void nl_py_pin_handled(NlPyResolver *resolver);
/* pickers.c: classes and functions that are picked by a part or a respelling of their names. */
void nl_py_pin_picked_classes(NlPyResolver *resolver);
/* models.c: the bodies of classes that something reads. */
void nl_py_pin_models(NlPyResolver *resolver);
/* pickles.c: pickles in literals, and what the program pickles. */
void nl_py_pin_pickled(NlPyResolver *resolver);
/* mappers.c: classes that are mapped to a table by hand. */
void nl_py_pin_mapped(NlPyResolver *resolver);
/* managers.c: methods that are called by name from another process. */
void nl_py_pin_exposed(NlPyResolver *resolver);
/* compiled.c: fields of the objects that compiled code is handed. */
void nl_py_pin_read_by_compiled(NlPyResolver *resolver);
/* wrappers.c: new names that a `__getattr__` passes on. */
void nl_py_pin_wrappers(NlPyResolver *resolver);
/* tools.c: settings, and what frameworks find by name. */
void nl_py_pin_for_tools(NlPyResolver *resolver);
/* families.c: overrides, stubs, and what outside code expects of a class. */
void nl_py_link_families(NlPyResolver *resolver);
/* kin.c: classes and modules that must match without inheriting. */
void nl_py_link_kin(NlPyResolver *resolver);
/* arrivals.c: the objects that get to unknown and annotated receivers. */
void nl_py_review_receivers(NlPyResolver *resolver);
/* foreign.c: attributes of the libraries that ctypes and cffi load. */
void nl_py_mark_foreign_uses(NlPyResolver *resolver);
/* handles.c: the same marks for `check`, whose own modules have no syntax to look at. */
void nl_py_mark_foreign_uses_for_check(NlPyProject *project);
