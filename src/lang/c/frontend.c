#include "lang/c/frontend.h"

struct NlCFrontend {
    const NlWorkspace *workspace;
};

int nl_c_worker_main(void)
{
    return 2;
}

NlCFrontend *nl_c_frontend_new(const NlWorkspace *workspace)
{
    NlCFrontend *frontend = g_new0(NlCFrontend, 1);
    frontend->workspace = workspace;
    return frontend;
}

void nl_c_frontend_free(NlCFrontend *frontend)
{
    g_free(frontend);
}

void nl_c_frontend_load(NlCFrontend *frontend, const NlQuery *query, NlIndex *index)
{
    (void)frontend, (void)query, (void)index;
}
