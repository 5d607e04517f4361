/* A function's parameters by position, and the pairs of lists that should name them alike. */
#pragma once

#include "index/index.h"

#define NL_MAX_PARAMETERS 32

/* Those that can be passed by position, without self. One that has no name is NL_NONE. */
typedef struct {
    unsigned count;
    NlId at[NL_MAX_PARAMETERS];
} NlParameters;

void nl_parameters_of(NlParameters *parameters, const NlIndex *index, NlId scope);
/* The position of the parameter called `name`, or -1. Outer underscores are ignored. */
int nl_parameters_find(const NlParameters *parameters, const NlIndex *index, NlText name);

/* A declaration and its definition, or an override and its base. */
typedef struct {
    NlParameters own;
    NlParameters model;
    NlId model_function;
    bool is_override;
} NlParameterPair;

typedef void (*NlParameterPairVisitor)(void *context, const NlParameterPair *pair);

/* Visits each pair whose names are not the same throughout. */
void nl_parameter_pairs_visit(const NlIndex *index, NlParameterPairVisitor visitor, void *context);
/* Likewise for Python's functions, with their declarations in .pyi files as the models. */
void nl_parameter_stubs_visit(const NlIndex *index, NlParameterPairVisitor visitor, void *context);
/* "the definition", "its stub" or "Shape::scale". Free it. */
char *nl_parameter_pair_model(const NlIndex *index, const NlParameterPair *pair);
