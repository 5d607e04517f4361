/* Loads a project's Python files. */
#include "lang/python/frontend.h"

struct NlPythonFrontend {
    const NlWorkspace *workspace;
};

NlPythonFrontend *nl_python_frontend_new(const NlWorkspace *workspace)
{
    NlPythonFrontend *frontend = g_new0(NlPythonFrontend, 1);
    frontend->workspace = workspace;
    return frontend;
}

void nl_python_frontend_free(NlPythonFrontend *frontend)
{
    g_free(frontend);
}

void nl_python_frontend_load(NlPythonFrontend *frontend G_GNUC_UNUSED,
                             const NlQuery *query G_GNUC_UNUSED,
                             const NlShadow *shadows G_GNUC_UNUSED,
                             size_t shadow_count G_GNUC_UNUSED, NlIndex *index G_GNUC_UNUSED)
{
}
