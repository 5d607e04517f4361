/* Which classes share members through inheritance. Results are borrowed arrays of the ids of those
 * classes' scopes, without that of the class asked about. */
#pragma once

#include "index/index.h"

typedef struct NlHierarchy NlHierarchy;

/* `index` is sealed, and must outlive the hierarchy. */
NlHierarchy *nl_hierarchy_new(const NlIndex *index);
void nl_hierarchy_free(NlHierarchy *hierarchy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(NlHierarchy, nl_hierarchy_free)

/* Direct and indirect bases. */
const GArray *nl_hierarchy_bases(NlHierarchy *hierarchy, NlId class_symbol);
/* Every class whose members may be in one object with this one's: its subclasses, and all the bases
 * of it and of them. */
const GArray *nl_hierarchy_relatives(NlHierarchy *hierarchy, NlId class_symbol);
